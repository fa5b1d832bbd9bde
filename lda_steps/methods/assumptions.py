"""Whether the classes share one covariance, as LDA assumes: the covariances side by side, and Box's M."""

from collections.abc import Iterator

from lda_steps.algebra.inverse import determinant
from lda_steps.exact import Rational, dot, ln
from lda_steps.exact import matrices as mx
from lda_steps.formula.building import added
from lda_steps.formula.tree import Call, Chain, Symbol, Value, Working
from lda_steps.methods.significance import ChiSquaredTest, scatter_sums
from lda_steps.methods.solution import Solution, Step
from lda_steps.methods.symbols import name_of


def steps(solution: Solution) -> Iterator[Step]:
    yield Step("box_test", (), lambda: _box_test(scatter_sums(solution)).get("test"), "assumptions", _working)


def _covariances(plain: Solution) -> dict[str, mx.Matrix]:
    """Each class's that can be estimated, then the pooled one."""
    keys = [key for key in (*plain.setup.keys("class_covariance"), "Sigma") if key in plain]
    return {key: mx.submatrix(plain[key], plain["kept"]) for key in keys}


def _name(plain: Solution, key: str) -> str:
    """Not Σ, which the convention in force may define otherwise."""
    return name_of(plain, key).replace("Σ", "Q")


def _box_test(plain: Solution) -> Working:
    setup = plain.setup
    volumes = {key: determinant(matrix) for key, matrix in _covariances(plain).items()}
    flat = [each for each in setup.classes if not volumes.get(each.key("class_covariance"))]
    if flat:
        return {"flat": flat, "lines": []}
    *own, pooled = volumes.values()
    freedoms, size, classes = [count - 1 for count in setup.counts], len(plain["kept"]), len(own)
    statistic = sum(freedoms) * ln(pooled) - dot(freedoms, [ln(volume) for volume in own])
    top, bottom = 2 * size * size + 3 * size - 1, 6 * (size + 1) * (classes - 1)
    correction = (sum(Rational(1, each) for each in freedoms) - Rational(1, sum(freedoms))) * top / bottom
    test = ChiSquaredTest((1 - correction) * statistic, size * (size + 1) * (classes - 1) // 2)
    logarithms = added(Value(count) * Call("ln", volume) for count, volume in zip(freedoms, own, strict=True))
    reciprocals = added(Value(1) / each for each in freedoms) - Value(1) / sum(freedoms)
    name, factor = Symbol("M", statistic), Symbol("c", correction)
    lines = [
        *(Chain(Symbol(f"det {_name(plain, key)}", volume), volume) for key, volume in volumes.items()),
        Chain(name, Value(sum(freedoms)) * Call("ln", pooled) - logarithms, Value(statistic, "decimal")),
        Chain(factor, reciprocals * (Value(top) / bottom), correction),
        Chain(Symbol("χ^2", test.statistic), (Value(1) - factor) * name, Value(test.statistic, "decimal")),
    ]
    return {"flat": [], "test": test, "lines": lines}


def _working(solution: Solution, detail: str) -> Working:
    plain = scatter_sums(solution)
    matrices = [Chain(Symbol(_name(plain, key), each), each) for key, each in _covariances(plain).items()]
    return _box_test(plain) | {"covariances": matrices}
