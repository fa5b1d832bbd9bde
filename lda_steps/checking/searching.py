"""Finding the working that gives a claim: by another right way, or by a known mistake."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from lda_steps.checking.claims import Claim
from lda_steps.checking.comparing import Comparison, compare
from lda_steps.checking.kinds import step_name
from lda_steps.checking.mistakes import mistaken_steps
from lda_steps.checking.ways import Way
from lda_steps.checking.working import Working, cut_off
from lda_steps.exact import Rational, rounded
from lda_steps.methods import Step

Tag = TypeVar("Tag")

# Allowing for rounding is the dear part of a comparison, so only the closest few candidates get it.
_CLOSEST = 3
_MOST_WAYS_COMBINED = 3
_FURTHEST_BY_ROUNDING = Rational(1, 4)
# A wrong class is too little evidence for a mistake made further back.
_SHOWN_BY_A_CLASS = ("farther-mean", "priors-left-out")


class Attempt(NamedTuple):
    working: Working
    comparison: Comparison

    @property
    def agrees(self) -> bool:
        return not self.comparison.wrong


class Cause(NamedTuple):
    mistake: str
    steps: tuple[Step, ...]


def follow(claim: Claim, working: Working, ways: Sequence[Way]) -> Attempt:
    """The right working that comes nearest to the claim."""
    nearest = Attempt(working, compare(claim, working))
    best = nearest if nearest.agrees else _doubting(claim, working)
    for _ in range(_MOST_WAYS_COMBINED):
        if best.agrees:
            break
        attempts = [Attempt(each, compare(claim, each)) for each in _neighbours(claim, nearest.working, ways)]
        by_gap = {each.comparison.gap: each for each in reversed(attempts)}
        if not claim.classes:
            by_gap.pop(nearest.comparison.gap, None)
        closest = [by_gap[gap] for gap in sorted(by_gap)[:_CLOSEST]]
        for each in closest:
            if not best.agrees:
                tried = each if each.agrees else _doubting(claim, each.working)
                best = min(best, tried, key=lambda attempt: len(attempt.comparison.wrong))
        if not closest or closest[0].comparison.gap >= nearest.comparison.gap:
            break
        nearest = closest[0]
    return best


def _doubting(claim: Claim, working: Working) -> Attempt:
    return Attempt(working, compare(claim, working, with_doubts=True))


def _neighbours(claim: Claim, working: Working, ways: Sequence[Way]) -> Iterator[Working]:
    unseen = set(working.unseen(claim.key))
    yield from (working.swapping(way) for way in ways if any(step.key in unseen for step in way))
    if working.plan.places and not working.habit:
        yield from (working._replace(habit=habit) for habit in (rounded, cut_off))  # type: ignore[arg-type]


def matches(
    claim: Claim, candidates: Iterable[tuple[Tag, Working]], ways: Sequence[Way]
) -> Iterator[tuple[Tag, Attempt]]:
    """The candidates that give the claim: first as they stand, then with honest rounding and other ways."""
    scales = [way for way in ways if way[0].key == "axes"]
    near: dict[Rational, tuple[Tag, Working]] = {}
    for tag, working in candidates:
        is_scaled = "axes" in working.unseen(claim.key) and not claim.classes
        for each in [working, *(working.swapping(way) for way in scales if is_scaled)]:
            comparison = compare(claim, each)
            if not comparison.wrong:
                yield tag, Attempt(each, comparison)
                break
            if comparison.gap < _FURTHEST_BY_ROUNDING:
                near.setdefault(comparison.gap, (tag, each))
    for gap in sorted(near)[:_CLOSEST]:
        tag, working = near[gap]
        if (attempt := _doubting(claim, working)).agrees:
            yield tag, attempt


def find_cause(claim: Claim, working: Working, ways: Sequence[Way]) -> tuple[Cause, Attempt] | None:
    """The known mistake, in this step or in one left out before it, that gives the claim."""
    causes = [
        each
        for each in possible_causes(claim.key, working)
        if not claim.classes or each.mistake in _SHOWN_BY_A_CLASS
    ]
    return next(matches(claim, ((cause, working.swapping(cause.steps)) for cause in causes), ways), None)


def possible_causes(key: str, working: Working) -> Iterator[Cause]:
    """A mistake in a step that each class has may be made for all of them, or for one."""
    plan, by_name = working.plan, dict[str, list[str]]()
    for each in working.unseen(key):
        by_name.setdefault(each.partition(".")[0], []).append(each)
    for keys in by_name.values():
        options = [
            list(mistaken_steps(working.step(each), plan.solution))
            for each in keys
            if step_name(each) != "axes"
        ]
        for together in zip(*options, strict=False) if len(keys) > 1 else ():
            if len({mistake for mistake, _ in together}) == 1:
                yield Cause(together[0][0], tuple(step for _, step in together))
        yield from (Cause(mistake, (step,)) for each in options for mistake, step in each)
