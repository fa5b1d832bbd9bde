"""A plan of steps, and its values.

To add a step: yield a `Step` from the `steps` function of its topic, and word it in
`templates/steps/SECTION.jinja`. Solving, checking and generating all run this one plan.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from lda_steps.formula.tree import Working
from lda_steps.methods.setup import Setup


class Step(NamedTuple):
    """One value of the solution.

    `rule` is pure, and takes the values of `needs`; a tuple of keys gives it a tuple of values.
    `working` takes the solution and the level of detail, and runs only when a write-up asks for it.
    A step with no `section` is worked out on demand and is not written up.
    """

    key: str  # With `.LABEL` after it, where there is one for each class.
    needs: tuple[str | tuple[str, ...], ...]
    rule: Callable[..., Any]
    section: str | None = None
    working: Callable[[Solution, str], Working] | None = None

    @property
    def name(self) -> str:
        return self.key.partition(".")[0]

    @property
    def inputs(self) -> list[str]:
        return [key for need in self.needs for key in ([need] if isinstance(need, str) else need)]


def given(key: str, value: object, section: str | None = None) -> Step:
    """A value that the question states, or a choice that the plan has made."""
    return Step(key, (), lambda: value, section)


class Solution:
    """The steps for one problem. Each value is worked out when it is first wanted."""

    def __init__(self, setup: Setup, known: Mapping[str, Any] | None = None) -> None:
        self.setup = setup
        self.steps: dict[str, Step] = {}
        self.values: dict[str, Any] = dict(known or {})

    def add(self, steps: Iterable[Step]) -> None:
        """Each step is in place before the next is asked for, so a topic can choose by earlier values."""
        for step in steps:
            self.steps[step.key] = step

    def __contains__(self, key: str) -> bool:
        return key in self.steps

    def __getitem__(self, key: str) -> Any:
        if key not in self.values:
            step = self.steps[key]
            self.values[key] = step.rule(*self.arguments(step))
        return self.values[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self.steps else default

    def arguments(self, step: Step) -> list[Any]:
        return [
            self[need] if isinstance(need, str) else tuple(self[key] for key in need) for need in step.needs
        ]

    def each(self, name: str) -> tuple[Any, ...]:
        """The value for each class."""
        return tuple(self[key] for key in self.setup.keys(name))

    def working(self, key: str, detail: str = "steps") -> Working:
        """The arithmetic of a step, for its template; a given value has none."""
        step = self.steps[key]
        return step.working(self, detail) if step.working else {"lines": []}

    def replay(self, values: Mapping[str, Any] | None = None, steps: Iterable[Step] = ()) -> Solution:
        """The same plan with some values or rules replaced; whatever follows from them is worked out anew."""
        replayed = Solution(self.setup)
        swapped = {step.key: step for step in steps}
        replayed.steps = self.steps | swapped
        stale = {*swapped, *(values or {})}
        for step in replayed.steps.values():
            if not stale.isdisjoint(step.inputs):
                stale.add(step.key)
        replayed.values = {key: value for key, value in self.values.items() if key not in stale}
        replayed.values.update(values or {})
        return replayed

    @property
    def sections(self) -> list[str]:
        """The parts of the write-up, in order."""
        return list(dict.fromkeys(step.section for step in self.steps.values() if step.section))
