import pytest

from lda_steps import checking, reading

QUIZ = {"classes": {"0": [[1, 2], [3, 1]], "1": [[6, 5], [8, 7]]}, "classify": [[5, 4]]}
# Gutierrez-Osuna's lecture data.
FIVES = {"1": [[4, 1], [2, 4], [2, 3], [3, 6], [4, 4]], "2": [[9, 10], [6, 8], [9, 5], [8, 7], [10, 8]]}
# Veksler's lecture data.
UNEQUAL = {
    "1": [[1, 2], [2, 3], [3, 3], [4, 5], [5, 5]],
    "2": [[1, 0], [2, 1], [3, 1], [3, 2], [5, 3], [6, 5]],
}
PROBLEMS = {
    "quiz": QUIZ,
    "lecture": {
        "classes": {"0": [[1, 2], [2, 3], [3, 1]], "1": [[6, 5], [7, 7], [8, 6]]},
        "classify": [[5, 4]],
    },
    "lettered": {"classes": {"A": [[1, 2], [3, 1]], "B": [[6, 5], [8, 7]]}, "classify": [[5, 4], [0, 0]]},
    "fives": {"classes": FIVES},
    "unequal": {"classes": UNEQUAL},
    # Σ = 62.5, and the priors are 1/3 and 2/3.
    "heights": {"classes": {"F": [[160], [170]], "M": [[160], [170], [170], [180]]}, "classify": [[160]]},
    # S_W = diag(6, 6) and S_B = diag(72, 24), so λ = 12 and 4 along the axes.
    "three": {
        "classes": {
            label: [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
            for label, (x, y) in {"a": (-3, -1), "b": (3, -1), "c": (0, 2)}.items()
        },
        "classify": [[2, 0]],
    },
    "matrices": {"S_W": [[2, 0], [0, 2]], "S_B": [[4, 2], [2, 1]]},
}


@pytest.fixture
def check():
    """Marks a sheet for one of the problems above, or for a problem file's keys."""

    def run(sheet, problem="quiz", **settings):
        keys = PROBLEMS[problem] if isinstance(problem, str) else problem
        return checking.check(reading.read_python(keys | settings), checking.read_answers(sheet))

    return run


@pytest.fixture
def verdicts(check):
    """Each step's verdict, or the name of its mistake."""
    return lambda *args, **settings: {
        mark.step: mark.mistake or mark.verdict for mark in check(*args, **settings).marks
    }
