"""Finding the working that gives a claim: by another right way, or by a known mistake."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from lda_steps.checking.axes import ON_THE_AXES
from lda_steps.checking.claims import Claim
from lda_steps.checking.comparing import Comparison, compare
from lda_steps.checking.kinds import form_of, step_name
from lda_steps.checking.mistakes import mistaken_steps
from lda_steps.checking.plan import is_for_hand_work
from lda_steps.checking.ways import Way
from lda_steps.checking.working import Working
from lda_steps.exact import ZERO, Rational
from lda_steps.methods import Step

Tag = TypeVar("Tag")

# Allowing for rounding is the dear part of a comparison, so only the closest few candidates get it.
_CLOSEST = 3
_LIKELY_SCALES = 4
_MOST_WAYS_COMBINED = 3
_FEW_NUMBERS = 4
FURTHEST_BY_ROUNDING = Rational(1, 4)
_FURTHEST_BY_CHANCE = Rational(1, 200)
_FEWEST_UNITS = 50  # In its last place, for a lone number to be evidence of anything.
# A wrong class is too little evidence for a mistake made further back.
_SHOWN_BY_A_CLASS = ("farther-mean", "priors-left-out")


_MADE_IN_CODE = ("entrywise-product", "reversed-product", "sizes-left-out", "reciprocal-entries")


class Attempt(NamedTuple):
    working: Working
    comparison: Comparison

    @property
    def agrees(self) -> bool:
        return not self.comparison.wrong


class Cause(NamedTuple):
    mistake: str
    steps: tuple[Step, ...]

    def place(self, seen_in: str) -> str:
        """The step in which it was made; with no class, if it was made for all."""
        return self.steps[0].name if len(self.steps) > 1 else self.steps[0].key if self.steps else seen_in


def follow(claim: Claim, working: Working, ways: Sequence[Way]) -> Attempt:
    """The right working that comes nearest to the claim."""
    nearest = Attempt(working, compare(claim, working))
    if claim.classes and not nearest.agrees:  # What decides a class plainly comes before what may.
        others = (Attempt(each, compare(claim, each)) for each in _neighbours(claim, working, ways))
        nearest = next((each for each in others if each.agrees), nearest)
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
            if not best.agrees and (
                each.comparison.gap < FURTHEST_BY_ROUNDING or claim.classes or each is closest[0]
            ):
                tried = each if each.agrees else _doubting(claim, each.working)
                best = min(best, tried, key=lambda attempt: len(attempt.comparison.wrong))
        if not closest or closest[0].comparison.gap >= nearest.comparison.gap:
            break
        nearest = closest[0]
    return best


def best_scales(
    claims: Sequence[Claim], working: Working, scales: Sequence[Way], ways: Sequence[Way]
) -> list[Way]:
    """The first under which the fewest cells are wrong; or all, if none fits enough of the claims to tell.

    With only a few numbers to go by, a scale may fit one by chance, so the other `ways` are tried as well.
    """
    numeric = [claim for claim in claims if not claim.classes]
    total, counts = sum(len(claim.cells) for claim in numeric), list[int]()
    likely = scales
    if total > _FEW_NUMBERS:
        gaps = [sum(compare(claim, working.swapping(scale)).gap for claim in numeric) for scale in scales]
        likely = [
            scale for scale, gap in zip(scales, gaps, strict=True) if gap <= sorted(gaps)[:_LIKELY_SCALES][-1]
        ]
    for allowed in ((), ways) if total <= _FEW_NUMBERS else ((),):
        counts = []
        for scale in likely:
            attempts = (follow(claim, working.swapping(scale), allowed) for claim in numeric)
            counts.append(sum(len(each.comparison.wrong) for each in attempts))
            if not counts[-1]:
                return [scale] if total else list(scales)
    return [likely[counts.index(min(counts))]] if 2 * min(counts) <= total else list(scales)


def _doubting(claim: Claim, working: Working) -> Attempt:
    return Attempt(working, compare(claim, working, with_doubts=True))


def _neighbours(claim: Claim, working: Working, ways: Sequence[Way]) -> Iterator[Working]:
    unseen = set(working.unseen(claim.key))
    if claim.classes and any(step_name(key) in ON_THE_AXES for key in working.lines):
        unseen.discard("axes")  # Lines at one scale say nothing about a point at another.
    yield from (working.swapping(way) for way in ways if any(step.key in unseen for step in way))
    if working.plan.places and not working.habit:
        yield from (working._replace(habit=habit) for habit in working.plan.habits)


def matches(
    claim: Claim,
    candidates: Iterable[tuple[Tag, Working]],
    ways: Sequence[Way],
    reach: Rational = FURTHEST_BY_ROUNDING,
) -> Iterator[tuple[Tag, Attempt]]:
    """The candidates that give the claim: first as they stand, then, of those within `reach`, by rounding."""
    scales = [way for way in ways if way[0].key == "axes" and not claim.classes and not claim.misfit]
    near: dict[Rational, list[tuple[Tag, Working]]] = {}  # Candidates that are equally far give one value.
    for tag, working in candidates:
        is_scaled = scales and "axes" in working.unseen(claim.key)
        for each in [working, *(working.swapping(way) for way in scales if is_scaled)]:
            comparison = compare(claim, each)
            if not comparison.wrong:
                yield tag, Attempt(each, comparison)
                break
            if comparison.gap < reach:
                near.setdefault(comparison.gap, []).append((tag, each))
    for gap in sorted(near)[:_CLOSEST]:
        _, working = near[gap][0]
        attempts = (
            Attempt(each, compare(claim, each)) for each in (working, *_neighbours(claim, working, ()))
        )
        closest = min(attempts, key=lambda attempt: attempt.comparison.gap)
        attempt = closest if closest.agrees else _doubting(claim, closest.working)
        if not attempt.agrees and gap == min(near):
            attempt = follow(claim, working, ways)
        if attempt.agrees:
            yield from ((tag, attempt) for tag, _ in near[gap])


def find_cause(claim: Claim, working: Working, ways: Sequence[Way]) -> tuple[Cause, Attempt] | None:
    """The known mistake, in this step or in one left out before it, that gives the claim.

    Among all the mistakes further back, one is likely to give a lone number by chance. So for a lone number
    they must have been made for every class, and must give it closely.
    """
    here = (claim.key, "eigenvectors" if form_of(claim.key) == "directions" else None)
    causes = list(possible_causes(claim.key, working))
    if not is_for_hand_work(working.plan.solution):
        causes = [each for each in causes if each.steps[0].key in here or each.mistake in _MADE_IN_CODE]
    if claim.classes:
        causes = [each for each in causes if each.mistake in _SHOWN_BY_A_CLASS]
    numbers = sum(bool(each) for each in claim.values.values()) - (form_of(claim.key) == "directions")
    groups = [(causes, ways, FURTHEST_BY_ROUNDING)]
    if numbers <= 1 and not claim.classes:
        own = [each for each in causes if any(step.key in here for step in each.steps)]
        is_coarse = claim.places and max(map(abs, claim.values.values())) * 10**claim.places < _FEWEST_UNITS
        further = [
            each
            for each in causes
            if not is_coarse and each not in own and (each.steps[1:] or "." not in each.steps[0].key)
        ]
        reach = _FURTHEST_BY_CHANCE if step_name(claim.key) in ON_THE_AXES else FURTHEST_BY_ROUNDING
        groups = [
            (own, ways, ZERO),
            (further, (), ZERO),
            (own, ways, reach),
            (further, (), _FURTHEST_BY_CHANCE),
        ]
    for group, allowed, reach in groups:
        for found in matches(
            claim, ((cause, working.swapping(cause.steps)) for cause in group), allowed, reach
        ):
            return found
    return None


def possible_causes(key: str, working: Working) -> Iterator[Cause]:
    """A mistake in a step that each class has may be made for all of them, or for one."""
    plan, by_name = working.plan, dict[str, list[str]]()
    for each in working.unseen(key):
        by_name.setdefault(each.partition(".")[0], []).append(each)
    for keys in by_name.values():
        options = [
            list(mistaken_steps(plan.steps[each], plan.solution))
            for each in keys
            if step_name(each) != "axes"
        ]
        for together in zip(*options, strict=False) if len(keys) > 1 else ():
            if len({mistake for mistake, _ in together}) == 1:
                yield Cause(together[0][0], tuple(step for _, step in together))
        yield from (Cause(mistake, (step,)) for each in options for mistake, step in each)
