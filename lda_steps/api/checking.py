"""`lda_steps.check`."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lda_steps import checking
from lda_steps.api.documents import Renderable
from lda_steps.api.solving import read_problem
from lda_steps.output import Output
from lda_steps.rendering import Rendered

_FILE_NAME = re.compile(r"[^=\n]+\.[A-Za-z]+")


class Report(Renderable, Mapping[str, Any]):
    """A marked answer sheet. Its keys are those of the JSON: "marks", "first_wrong", "score" and so on."""

    def __init__(self, report: checking.Report, *, withhold: bool) -> None:
        self._report, self._withhold, self._record = report, withhold, report.record()

    def __getitem__(self, key: str) -> Any:
        return self._record[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._record)

    def __len__(self) -> int:
        return len(self._record)

    def __repr__(self) -> str:
        return f"<Report: {self['score']} out of {self['out_of']}>"

    @property
    def verdicts(self) -> dict[str, str]:
        """The verdict on each step that was handed in."""
        return {mark.step: mark.verdict for mark in self._report.marks if mark.step}

    def _rendered(self, output: Output) -> Rendered:
        return self._report.render(output, withhold=self._withhold)


def check(
    problem: object,
    answers: str | os.PathLike[str] | Iterable[str] | Mapping[str, object],
    *,
    withhold: bool = False,
    **settings: object,
) -> Report:
    """Mark answers, step by step.

    `problem` is what `solve` takes. `answers` is a sheet's text, its lines, its path, or a dict from names to
    values. With `withhold`, the written report leaves out the right values.
    """
    return Report(checking.check(read_problem(problem, None, settings), _read(answers)), withhold=withhold)


def _read(answers: str | os.PathLike[str] | Iterable[str] | Mapping[str, object]) -> checking.Answers:
    if isinstance(answers, Mapping):
        return checking.read_answer_pairs((name, _typed(value)) for name, value in answers.items())
    if isinstance(answers, os.PathLike) or (isinstance(answers, str) and _FILE_NAME.fullmatch(answers)):
        return checking.read_answers_file(Path(answers))
    return checking.read_answers(answers if isinstance(answers, str) else "\n".join(answers))


def _typed(value: object) -> str:
    """As it would be typed; NumPy and SymPy matrices become lists first."""
    plain = value.tolist() if hasattr(value, "tolist") else value
    return f"[{', '.join(map(_typed, plain))}]" if isinstance(plain, list | tuple) else str(plain)
