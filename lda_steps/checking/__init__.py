"""Marking a student's answers with the solver's own rules.

text -> `Answers` (named lines) -> claims about steps -> marks under the best convention -> `Report`.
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
