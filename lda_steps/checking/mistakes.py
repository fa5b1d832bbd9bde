"""Known mistakes: each is another rule for a step of the plan.

To add one, add a row to `MISTAKES`, and its sentence to `templates/check/mistakes.jinja`. Where several give
the same value, the one in the later step is named, and within a step the earlier row.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from lda_steps.algebra.inverse import determinant, inverse
from lda_steps.checking import miscalculations as wrong
from lda_steps.checking.cells import mapped
from lda_steps.checking.kinds import step_name
from lda_steps.checking.ways import then, times
from lda_steps.exact import HALF, ONE, Rational
from lda_steps.exact import matrices as mx
from lda_steps.methods import Solution, Step
from lda_steps.methods.nearest_mean import midpoint

Make = Callable[[Step, Solution], Iterable[Step]]


class Mistake(NamedTuple):
    id: str
    steps: str  # The names of those in which it can be made.
    make: Make  # From the right step, each wrong one.


def by(rule: Callable[..., Any]) -> Make:
    """Another rule for the same inputs."""
    return lambda step, solution: [step._replace(rule=rule)]


def followed_by(change: Callable[[Any], Any]) -> Make:
    return lambda step, solution: [then(step, change)]


def multiplied_by(factor: Rational | int) -> Make:
    return lambda step, solution: [times(step, factor)]


def under(rule: str, make: Make) -> Make:
    return lambda step, solution: make(step, solution) if solution.setup.rule == rule else ()


def in_scores(make: Callable[..., Iterable[Step]], *arguments: object) -> Make:
    return partial(wrong.in_either_form, partial(make, *arguments))


_INVERSES = "S_W_inv Sigma_inv qda_inverse"
_VECTORS = "eigenvectors directions"
_SUMS = "S_W Sigma"
_WITH_PRIORS = "linear_constants scores threshold model_functions"

MISTAKES = (
    Mistake("mean-of-means", "overall_mean", by(mx.mean)),
    Mistake("wrong-count", "class_means overall_mean", wrong.count),
    Mistake("other-class", "class_means", wrong.other_class),
    Mistake("other-overall-mean", "overall_mean", wrong.overall_mean),
    Mistake("not-centred", "centered", by(lambda samples, mean: samples)),
    Mistake("centred-on-overall-mean", "centered", wrong.origin),
    Mistake("divided-by-n", f"class_scatter class_covariance {_SUMS}", partial(wrong.divisor, "n")),
    Mistake(
        "divided-by-n-minus-1", f"class_scatter class_covariance {_SUMS}", partial(wrong.divisor, "n - 1")
    ),
    Mistake("not-divided", f"class_covariance {_SUMS}", partial(wrong.divisor, None)),
    Mistake("transposed-product", "class_scatter", wrong.transposed_product),
    Mistake(
        "inner-product", "class_scatter between_term S_B", followed_by(lambda each: ((mx.trace(each),),))
    ),
    Mistake("no-cross-terms", "class_scatter", followed_by(partial(mapped, change=wrong.diagonal_only))),
    Mistake("sizes-left-out", "between_term S_B", wrong.sizes_left_out),
    Mistake("class-left-out", "S_W S_B", wrong.class_left_out),
    Mistake("other-between", "S_B", wrong.between),
    Mistake("overall-mean-left-out", "mean_offset", by(lambda mean, overall: mean)),
    Mistake("determinant-sum", "det_S_W qda_determinant", by(wrong.permanent)),
    Mistake(
        "forgot-determinant", _INVERSES, by(lambda each: mx.scaled_matrix(determinant(each), inverse(each)))
    ),
    Mistake("determinant-sum", _INVERSES, by(wrong.over_the_permanent)),
    Mistake("forgot-swap", _INVERSES, followed_by(wrong.unswapped)),
    Mistake("forgot-signs", _INVERSES, followed_by(partial(mapped, change=wrong.unsigned))),
    Mistake("reciprocal-entries", _INVERSES, by(partial(mapped, change=lambda _, cell: cell and 1 / cell))),
    Mistake("not-inverted", _INVERSES, by(lambda matrix: matrix)),
    Mistake("not-inverted", "M", wrong.not_inverted),
    Mistake("reversed-product", "M", by(lambda left, right: mx.product(right, left))),
    Mistake("entrywise-product", "M", by(wrong.entrywise)),
    Mistake("polynomial-sign", "char_poly eigenvalues", wrong.polynomial_sign),
    Mistake("smaller-eigenvalue", "eigenvalues eigenvectors", wrong.smaller_eigenvalue),
    Mistake("diagonal-as-eigenvalues", "eigenvalues", wrong.diagonal_as_eigenvalues),
    Mistake("mean-difference", "eigenvectors", wrong.mean_difference),
    Mistake("entries-swapped", _VECTORS, partial(wrong.in_one_vector, wrong.swapped)),
    Mistake("sign-lost", _VECTORS, partial(wrong.in_one_vector, wrong.with_a_sign_lost)),
    Mistake("other-origin", "projections projected_means z_new", wrong.projection_origin),
    Mistake("other-between", "J", wrong.by_fishers_difference),
    Mistake("ratio-inverted", "J evaluated", followed_by(lambda each: tuple(j and ONE / j for j in each))),
    Mistake("half-lost", "threshold", under("nearest-mean", multiplied_by(2))),
    Mistake("half-the-gap", "threshold", under("nearest-mean", by(lambda a, b: abs(a[0] - b[0]) * HALF))),
    Mistake("priors-left-out", "threshold", under("gaussian", by(lambda *values: midpoint(*values[:2])))),
    Mistake("priors-left-out", _WITH_PRIORS, in_scores(wrong.with_changed, ("priors",), lambda _: ONE)),
    Mistake(
        "log10", _WITH_PRIORS, in_scores(wrong.with_changed, ("priors", "qda_determinant"), wrong.for_log10)
    ),
    Mistake("half-lost", "linear_constants scores", in_scores(wrong.half_lost)),
    Mistake(
        "determinant-left-out", _WITH_PRIORS, partial(wrong.with_changed, ("qda_determinant",), lambda _: ONE)
    ),
    Mistake("farther-mean", "predictions", under("nearest-mean", wrong.farther_mean)),
)
# These two are seen in the value itself, with no rule to run.
SIGN_FLIPPED, NOT_NORMALISED = "sign-flipped", "not-normalised"


def mistaken_steps(step: Step, solution: Solution) -> Iterator[tuple[str, Step]]:
    """Each mistake that can be made in a step, with the step as it then is."""
    for mistake in MISTAKES:
        if step.needs and step_name(step.key) in mistake.steps.split():
            yield from ((mistake.id, each) for each in mistake.make(step, solution))
