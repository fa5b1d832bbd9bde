"""Marking a student's answers with the solver's own rules.

Reading:    `kinds`, `spelling`, `names`, `fitting` and `claims` turn named lines into claims about steps.
Tolerance:  `plan`, `working`, `estimates`, `precision` and `comparing` say whether a working gives a claim.
Searching:  `ways`, `axes` and `mistakes` are other rules for the same steps, and `searching` tries them.
Marking:    `marking` gives the verdicts under one convention, and `conventions` chooses the convention.
Results:    `reporting` makes the `report`; `feedback` and `practice` hand it to the templates.
"""

from lda_steps.checking.mistaken import mistaken_values
from lda_steps.checking.report import Mark, Part, Report, Unread
from lda_steps.checking.reporting import check
from lda_steps.checking.sheets import Blank, answer_key, blanks
from lda_steps.reading.answers import Answers, read_answer_pairs, read_answers, read_answers_file

__all__ = [
    "Answers",
    "Blank",
    "Mark",
    "Part",
    "Report",
    "Unread",
    "answer_key",
    "blanks",
    "check",
    "mistaken_values",
    "read_answer_pairs",
    "read_answers",
    "read_answers_file",
]
