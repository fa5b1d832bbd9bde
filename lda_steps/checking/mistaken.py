"""What the known mistakes make of a step: the wrong answers that a question should expect."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lda_steps.checking.cells import NO_RESULT
from lda_steps.checking.plan import loosened
from lda_steps.checking.searching import possible_causes
from lda_steps.checking.working import Plan, Working
from lda_steps.methods import Solution


def mistaken_values(solution: Solution, key: str, *, earlier: bool = True) -> Iterator[tuple[str, Any]]:
    """Each mistake's id with the value that it gives the step, where that is not the right one.

    Values are nested as `solution[key]` is, unless the mistake changes the shape, and are fractions, with
    irrational ones to 16 digits. Directions are at the solution's scale. An id can come with several
    values. Mistakes made in this step come first, then those made `earlier`, which can be left out.
    """
    working = Working(Plan(solution, loosened(solution)))
    shown = "axes" if key == "directions" else key
    own = (key, "eigenvectors") if key == "directions" else (key,)
    seen = [("", working.expected(shown).value)]
    for cause in possible_causes(key, working):
        if earlier or cause.steps[0].key in own:
            with suppress(*NO_RESULT):
                value = working.swapping(cause.steps).expected(shown).value
                if not _same(value, seen[0][1]) and (cause.mistake, value) not in seen:
                    seen.append((cause.mistake, value))
                    yield cause.mistake, value


def _same(value: Any, right: Any) -> bool:
    if isinstance(value, tuple):
        return len(value) == len(right) and all(map(_same, value, right))
    return bool(abs(value - right) * 10**10 <= max(abs(right), 1))
