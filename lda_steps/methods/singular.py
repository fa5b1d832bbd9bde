"""The determinant of S_W, and what to do when it is zero.

A direction with no spread inside the classes is of one of two kinds. If the class means do not differ along
it either, a feature is redundant and is left out. If they do, it separates them perfectly and J is unbounded.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from lda_steps.algebra.elimination import eliminate, null_basis
from lda_steps.algebra.inverse import determinant, determinant_working, independent_columns
from lda_steps.errors import InputError
from lda_steps.exact import Matrix, Vector, dot
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import indexed, linear_combination
from lda_steps.formula.tree import Chain, Statement, Working
from lda_steps.methods.solution import Solution, Step, given
from lda_steps.methods.symbols import symbol


def steps(solution: Solution) -> Iterator[Step]:
    within, size = solution["S_W"], len(solution.setup.features)
    yield _determinant_step("S_W", None)
    if solution["det_S_W"]:
        yield given("kept", tuple(range(size)))
        yield given("unbounded_count", 0)
        return
    kept = independent_columns(mx.matrix_combination((1, 1), (within, solution["S_B"])))
    if not kept:
        raise InputError("no feature varies, within the classes or between them", mend="Check the data")
    yield given("kept", kept)
    yield given("unbounded_count", len(kept) - len(independent_columns(within)))
    yield _determinant_step("S_W", "singular")
    if len(kept) < size:
        for name in ("S_W", "S_B"):
            rule, working = partial(mx.submatrix, kept=kept), partial(_kept_working, name)
            yield Step(f"{name}_kept", (name,), rule, "singular", working)
        yield _determinant_step("S_W_kept", None)


def kept_key(solution: Solution, name: str) -> str:
    """The key of S_W, S_B or det_S_W once any redundant feature has been left out."""
    return f"{name}_kept" if "S_W_kept" in solution else name


def at_full_length(solution: Solution, vectors: Sequence[Vector]) -> Matrix:
    """With weight 0 for each feature that was left out."""
    return tuple(mx.padded(vector, solution["kept"], len(solution.setup.features)) for vector in vectors)


def _determinant_step(key: str, section: str | None) -> Step:
    def working(solution: Solution, detail: str) -> Working:
        return determinant_working("S_W", solution[key])

    return Step(f"det_{key}", (key,), determinant, section, working)


def _kept_working(name: str, solution: Solution, detail: str) -> Working:
    working: Working = {"lines": [Chain(symbol(solution, f"{name}_kept"), solution[f"{name}_kept"])]}
    return working | {"redundant": _relations(solution)} if name == "S_W" else working


def _relations(solution: Solution) -> list[Working]:
    """Each redundant feature as a combination of earlier ones."""
    setup, size = solution.setup, len(solution.setup.features)
    stages = eliminate(mx.matrix_combination((1, 1), (solution["S_W"], solution["S_B"])))
    mean = solution.each("class_means")[0] if setup.classes else None
    names = [indexed("x", index + 1, mean and mean[index]) for index in range(size)]
    relations = []
    for feature, weights in null_basis(stages, size).items():
        earlier = mx.scaled(-1, weights[:feature])
        right = linear_combination([*earlier, dot(weights, mean)], [*names[:feature], None]) if mean else None
        equation = right and Statement(names[feature], "=", right)
        relations.append({"feature": feature, "equation": equation, "is_constant": not any(earlier)})
    return relations
