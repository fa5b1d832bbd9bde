"""The values of a solution under the keys, and in the shapes, that programs read."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lda_steps.exact import ZERO, Scalar
from lda_steps.methods.boundaries import crossing_points
from lda_steps.methods.quadratics import Quadratic
from lda_steps.methods.solution import Solution

BY_CLASS = ("class_means", "centered", "class_scatter", "class_covariance", "projected_means")
_AS_THEY_ARE = (
    *("overall_mean", "S_W", "S_W_plain", "S_B", "det_S_W", "S_W_inv", "M", "Sigma", "char_poly"),
    *("directions", "unit_directions", "original_directions", "explained", "projections", "threshold"),
    *("confusion", "accuracy", "loo_accuracy", "wilks_lambda", "pillai_trace", "canonical_correlations"),
    *("pca_eigenvalues", "pca_directions"),
)
FOR_EACH_POINT = ("distances", "squared_distances", "scores", "posteriors", "expected_costs")
UNBOUNDED = float("inf")


def result_keys(solution: Solution) -> list[str]:
    names = dict.fromkeys(step.name for step in solution.steps.values())
    known = RESULTS - (set() if solution.setup.points else {"predictions"})
    return [name for name in names if name in known]


def result(solution: Solution, key: str) -> Any:
    """Numbers, tuples of them, lists of records, and dictionaries by class label."""
    if key in BY_CLASS:
        classes = solution.setup.classes
        return {each.label: solution[each.key(key)] for each in classes if each.key(key) in solution}
    return _SHAPED[key](solution) if key in _SHAPED else solution[key]


def _by_label(solution: Solution, values: Sequence[Scalar]) -> dict[str, Scalar]:
    return dict(zip(solution.setup.problem.classes, values, strict=True))


def _or_unbounded(value: Scalar | None) -> Scalar | float:
    return UNBOUNDED if value is None else value


def _predictions(solution: Solution) -> list[dict[str, Any]]:
    labels = solution.setup.problem.classes
    return [
        {
            "point": point,
            "classes": [labels[position] for position in solution["predictions"][index]],
            "z": solution["z_new"][index],
            **{key: _by_label(solution, solution[key][index]) for key in FOR_EACH_POINT if key in solution},
        }
        for index, point in enumerate(solution.setup.settings.classify)
    ]


def _equation(function: Quadratic) -> dict[str, Any]:
    """normal·x = offset, or xᵀ·quadratic·x + linear·x + constant = 0."""
    equation: dict[str, Any] = {"normal": function.b, "offset": -function.c}
    if function.A:
        equation = {"quadratic": function.A, "linear": function.b, "constant": function.c}
    return equation | ({"points": crossing_points(function)} if len(function.b) == 1 else {})


def _boundaries(solution: Solution) -> list[dict[str, Any]]:
    labels = solution.setup.problem.classes
    return [
        {"classes": [labels[each.first], labels[each.second]], **_equation(each.function)}
        for each in solution["boundaries"]
    ]


_SHAPED: Mapping[str, Callable[[Solution], Any]] = {
    "priors": lambda solution: _by_label(solution, solution["priors"]),
    "eigenvalues": lambda solution: (
        (UNBOUNDED,) * solution["unbounded_count"]
        + solution["eigenvalues"]
        + (ZERO,) * (len(solution.setup.features) - len(solution["kept"]))
    ),
    "J": lambda solution: tuple(map(_or_unbounded, solution["J"])),
    "predictions": _predictions,
    "evaluated": lambda solution: [
        each._asdict() | {"J": _or_unbounded(each.J)} for each in solution["evaluated"]
    ],
    "boundary": lambda solution: _equation(solution["boundary"]),
    "boundaries": _boundaries,
}
RESULTS = frozenset([*BY_CLASS, *_AS_THEY_ARE, *_SHAPED])
