"""Every step that the solver can produce, under every kind of setting: its key is right, and a change is not."""

import pytest

from lda_steps import checking, methods, reading
from lda_steps.checking.sheets import typed
from lda_steps.methods.asking import askable
from lda_steps.output import Output

TWO = {
    "classes": {"A": [[1, 2], [2, 3], [3, 3], [4, 6]], "B": [[4, 0], [6, 1], [5, 3]]},
    "classify": [[3, 2]],
}
THREE = {
    "classes": {
        "x": [[1, 0, 2], [2, 0, 1], [1, 1, 1], [3, 2, 2]],
        "y": [[-1, 0, 4], [0, 1, 3], [-1, 2, 5]],
        "z": [[-1, -1, 0], [0, -3, 1], [0, -2, -2]],
    },
    "classify": [[0, 0, 1], [2, 1, 3]],
}
EVERY_EXTRA = ["boundary", "confusion", "cross-validation", "significance", "pca"]
PROBLEMS = {
    "plain": TWO | {"also": EVERY_EXTRA, "evaluate": [[1, -1], [2, 3]]},
    "covariances": TWO | {"within": "covariance", "between": "difference", "scale": "unit"},
    "generalized": TWO | {"route": "generalized", "scale": "last", "center": True},
    "direct": TWO | {"route": "direct", "within": "pooled"},
    "gaussian": TWO | {"priors": [0.3, 0.7], "costs": [[0, 1], [3, 0]]},
    "qda": TWO | {"rule": "qda", "blend": 0.5},
    "sklearn": TWO | {"like": "sklearn"},
    "ridge": TWO | {"ridge": 0.5, "shrinkage": 0.1, "rule": "gaussian"},
    "three": THREE | {"also": EVERY_EXTRA},
    "fewer": THREE | {"components": 1, "rule": "gaussian"},
    "pca": THREE | {"pca": 2},
    "one feature": {
        "classes": {"F": [[160], [170]], "M": [[160], [175], [180]]},
        "classify": [[165]],
        "rule": "qda",
    },
    "redundant": {"classes": {"1": [[1, 2, 3], [3, 1, 4], [2, 4, 6]], "2": [[6, 5, 11], [8, 7, 15]]}},
    "unbounded": {"classes": {"1": [[0, 0], [1, 1]], "2": [[0, 2], [1, 3]]}, "classify": [[1, 0]]},
    "equal means": {"classes": {"1": [[0, 1], [2, 1]], "2": [[1, 0], [1, 2]]}},
    "statistics": {"means": {"1": [1, 2], "2": [3, 0]}, "covariance": [[2, 0], [0, 1]], "classify": [[0, 3]]},
    "matrices": {"S_W": [[2, 1], [1, 3]], "S_B": [[4, 2], [2, 5]]},
    "odd labels": {"classes": {"W": [[1, 2], [3, 1]], "b = #2": [[6, 5], [8, 7]], "-1": [[0, 9], [1, 7]]}},
}


def solved(keys):
    solution = methods.solve(reading.read_python(keys))
    return methods.solve(reading.read_python(keys | {"ask": dict.fromkeys(askable(solution), 1)}))


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_key_earns_every_mark(name):
    solution = solved(PROBLEMS[name])
    report = checking.check(solution, checking.read_answers(checking.answer_key(solution)))
    assert [(mark.step, mark.verdict) for mark in report.marks if mark.verdict != "correct"] == []
    assert {name: part.earned for name, part in report.parts.items()} == dict(solution["asked"])
    assert not report.recognized


def spoilt(value):
    return (*value[:-1], spoilt(value[-1])) if isinstance(value, tuple) else value * 17 / 10 + 3


@pytest.mark.parametrize(
    "name", ["plain", "gaussian", "qda", "one feature", "redundant", "unbounded", "matrices"]
)
def test_a_changed_value_is_wrong_and_can_be_explained(name):
    solution = solved(PROBLEMS[name])
    blanks = checking.blanks(solution)
    for changed in blanks:
        is_free = changed.part.endswith("directions") and changed.shape == (1,)
        if changed.key == "predictions" or is_free or changed.answer == "inf":
            continue
        lines = [
            f"{each.name} = {typed(spoilt(each.value)) if each is changed else each.answer}"
            for each in blanks
        ]
        report = checking.check(solution, checking.read_answers("\n".join(lines)))
        assert [mark.step for mark in report.marks if not mark.earns] == [changed.key]
        assert "The first slip" in report.render(Output()).content
