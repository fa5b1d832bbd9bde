"""Seeded random problems, as the keys of a problem file."""

import random
from fractions import Fraction

from lda_steps.conventions import BETWEEN, OVERALL_MEAN, WITHIN
from lda_steps.methods import solve
from lda_steps.reading import read_python
from lda_steps.rendering.results import solution_record

QUIZ = {"0": [[1, 2], [3, 1]], "1": [[6, 5], [8, 7]]}
SURDS = {"0": [[0, 0], [2, 0]], "1": [[4, 1], [4, 3]], "2": [[0, 4], [2, 6]]}
NUMBERS = (
    lambda rng: rng.randint(0, 2),  # So few values that singular matrices and ties are common.
    lambda rng: rng.randint(-9, 9),
    lambda rng: rng.randint(0, 12),
    lambda rng: Fraction(rng.randint(-999, 999), 100),
    lambda rng: Fraction(rng.randint(-9, 9), rng.choice([1, 2, 3, 7])),
)


def solved(problem=None, **keys):
    return solve(read_python({**(problem or {}), **keys}))


def decimals(problem=None, **keys):
    return solution_record(solved(problem, **keys))["decimal"]


def random_problem(seed, *, most_classes=6, most_features=5, extra_samples=0):
    rng = random.Random(seed)
    draw, size = rng.choice(NUMBERS[1:] if extra_samples else NUMBERS), rng.randint(1, most_features)
    count = rng.choice([2, rng.randint(2, most_classes)])
    sizes = [rng.choice([1, 2, 3, 3, 4, 5, 6, 14]) + extra_samples for _ in range(count)]
    classes = {
        f"c{index}": [[draw(rng) for _ in range(size)] for _ in range(n)] for index, n in enumerate(sizes)
    }
    return {
        "classes": classes,
        "classify": [[draw(rng) for _ in range(size)] for _ in range(rng.randint(1, 2))],
    }


def random_settings(seed, problem):
    """Some of these have no meaning together, and are refused."""
    rng = random.Random(-seed)
    count, size = len(problem["classes"]), len(problem["classify"][0])
    shares = [rng.randint(1, 4) for _ in range(count)]
    rule = rng.choice(["nearest-mean", "gaussian", "qda"])
    choices = {
        "within": (0.6, rng.choice(list(WITHIN))),
        "between": (0.5, rng.choice(list(BETWEEN)[: 4 if count == 2 else 3])),
        "overall_mean": (0.3, rng.choice(list(OVERALL_MEAN))),
        "route": (0.5, rng.choice(["generalized", "direct"][: 2 if count == 2 else 1])),
        "scale": (
            0.5,
            rng.choice(["first", "last", "unit", "whitened", "integer"][: 5 if count == 2 else 4]),
        ),
        "center": (0.3, True),
        "like": (0.1, rng.choice(["sklearn", "r"])),
        "components": (0.25, rng.randint(1, min(size, count - 1, 2))),
        "rule": (1, rule),
        "priors": (0.4 * (rule != "nearest-mean"), [Fraction(share, sum(shares)) for share in shares]),
        "costs": (
            0.2 * (rule != "nearest-mean"),
            [[rng.randint(1, 4) * (i != j) for j in range(count)] for i in range(count)],
        ),
        "evaluate": (0.2, [[rng.randint(1, 5) for _ in range(size)] for _ in range(2)]),
        "ridge": (0.6 if rule == "qda" else 0.15, 0.5),
        "shrinkage": (0.15, 0.2),
        "blend": (0.4 * (rule == "qda"), 0.25),
        "pca": (0.1, rng.randint(1, size)),
        "also": (
            0.7,
            rng.sample(["boundary", "confusion", "significance", "assumptions", "pca", "theory"], 2),
        ),
    }
    return {name: value for name, (chance, value) in choices.items() if rng.random() < chance}


def as_statistics(seed, problem):
    """The same shape of problem, stated by its means and covariances."""
    rng, size = random.Random(seed), len(problem["classify"][0])

    def covariance():
        rows = [[rng.randint(-2, 2) for _ in range(size)] for _ in range(size)]
        return [[sum(row[i] * row[j] for row in rows) + (i == j) for j in range(size)] for i in range(size)]

    stated = {"means": {label: samples[0] for label, samples in problem["classes"].items()}}
    stated |= rng.choice(
        [{"covariance": covariance()}, {"covariances": {label: covariance() for label in stated["means"]}}]
    )
    stated |= rng.choice([{}, {"sizes": {label: rng.randint(2, 9) for label in stated["means"]}}])
    return stated | {"classify": problem["classify"]}
