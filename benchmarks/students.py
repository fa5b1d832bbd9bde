"""Simulated students, who work in NumPy and share no rule with the checker.

    python benchmarks/students.py [COUNT [SEED]]

docs/checking.md has the method and the figures.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from lda_steps import checking, reading

WITHIN: dict[str, Callable[[Any], Any]] = {  # The weight of each class's scatter, from the sizes.
    "scatter": np.ones_like,
    "covariance": lambda n: 1 / n,
    "sample-covariance": lambda n: 1 / (n - 1),
    "pooled": lambda n: np.ones_like(n) / (n.sum() - len(n)),
    "prior-weighted": lambda n: np.ones_like(n) / n.sum(),
}
BETWEEN = {"weighted": lambda n: n, "unweighted": np.ones_like, "prior-weighted": lambda n: n / n.sum()}
# The step in which each mistake is made.
MISTAKES = {
    "wrong-count": "class_means.1",
    "mean-of-means": "overall_mean",
    "not-centred": "class_scatter.1",
    "centred-on-overall-mean": "class_scatter.1",
    "transposed-product": "class_scatter.1",
    "divided-by-n": "S_W",
    "divided-by-n-minus-1": "S_W",
    "class-left-out": "S_W",
    "sizes-left-out": "S_B",
    "inner-product": "S_B",
    "sign-flipped": "S_B",
    "forgot-determinant": "S_W_inv",
    "forgot-swap": "S_W_inv",
    "forgot-signs": "S_W_inv",
    "reciprocal-entries": "S_W_inv",
    "not-inverted": "M",
    "reversed-product": "M",
    "entrywise-product": "M",
    "polynomial-sign": "eigenvalues",
    "smaller-eigenvalue": "directions",
    "entries-swapped": "directions",
    "sign-lost": "directions",
    "mean-difference": "directions",
    "not-normalised": "directions",
    "farther-mean": "predictions",
    "priors-left-out": "scores",
    "log10": "scores",
    "half-lost": "scores",
}


class Stuck(Exception):
    """The numbers allow no next step, so a real student would go back."""


class Habits(NamedTuple):
    places: int
    cuts_off: bool
    carries_rounded: bool  # Goes on from what is on the paper, and not from the calculator's digits.
    within: str
    between: str
    writes_covariances: bool
    route: str
    row: int
    scale: str
    sign: int


class Student:
    """Works one problem. `lines` has, for each step, its names on the sheet and their values."""

    def __init__(self, problem: dict[str, Any], habits: Habits, mistake: str = "", slip: Any = None) -> None:
        self.problem, self.habits, self.mistake, self.slip = problem, habits, mistake, slip
        self.lines: dict[str, dict[str, Any]] = {}

    def rounded(self, value: Any) -> Any:
        scaled = np.round(np.asarray(value, float) * 10**self.habits.places, 6)
        whole = np.trunc(scaled if self.habits.cuts_off else scaled + np.copysign(0.5, scaled))
        return whole / 10**self.habits.places + 0.0

    def note(self, step: str, name: str, value: Any) -> Any:
        value = np.array(value, float)
        if self.slip and self.slip[:2] == (step, name):
            value.flat[self.slip[2]] += self.slip[3]
            value = self.rounded(value)
        self.lines.setdefault(step, {})[name] = self.rounded(value)
        return self.rounded(value) if self.habits.carries_rounded else value

    def work(self) -> "Student":
        groups = [np.array(each, float) for each in self.problem["classes"].values()]
        sizes = np.array([len(each) for each in groups], float)
        means = []
        for i, group in enumerate(groups, 1):
            count = len(group) - (self.mistake == "wrong-count" and i == 1)
            means.append(self.note(f"class_means.{i}", f"mu_{i}", group.sum(0) / count))
        weights = np.ones_like(sizes) if self.mistake == "mean-of-means" else sizes
        overall = self.note("overall_mean", "mu", weights @ means / weights.sum())
        within = self.within(groups, sizes, means, overall)
        between = self.between(sizes, means, overall)
        if self.mistake in ("inner-product", "transposed-product"):
            return self
        directions = self.directions(within, between, means)
        self.classify(np.vstack(groups), sizes, means, within, directions)
        return self

    def within(self, groups: list[Any], sizes: Any, means: list[Any], overall: Any) -> Any:
        weights, terms = WITHIN[self.habits.within](sizes), []
        for i, (group, mean) in enumerate(zip(groups, means, strict=True), 1):
            mistake = self.mistake if i == 1 else ""
            rows = group - {"not-centred": 0, "centred-on-overall-mean": overall}.get(mistake, mean)
            if mistake == "transposed-product":
                self.note(f"class_scatter.{i}", f"S_{i}", rows @ rows.T)
                return None
            factor = weights[i - 1] if self.habits.writes_covariances else 1
            terms.append(self.note(f"class_scatter.{i}", f"S_{i}", rows.T @ rows * factor) / factor)
        wrong = {"divided-by-n": 1 / sizes, "divided-by-n-minus-1": 1 / (sizes - 1)}
        wrong["class-left-out"] = weights * (np.arange(len(sizes)) > 0)
        return self.note("S_W", "S_W", np.tensordot(wrong.get(self.mistake, weights), terms, 1))

    def between(self, sizes: Any, means: list[Any], overall: Any) -> Any:
        if self.habits.between == "difference":
            gaps, weights = [means[0] - means[1]], [1]
        else:
            gaps = [mean - overall for mean in means]
            weights = BETWEEN["unweighted" if self.mistake == "sizes-left-out" else self.habits.between](
                sizes
            )
        product = np.inner if self.mistake == "inner-product" else np.outer
        total = sum(weight * product(gap, gap) for weight, gap in zip(weights, gaps, strict=True))
        if self.mistake == "sign-flipped":
            total[0, 1] *= -1
        return self.note("S_B", "S_B", total)

    def inverse(self, within: Any) -> Any:
        if abs(np.linalg.det(within)) < 1e-6:
            raise Stuck
        adjugate = np.linalg.inv(within) * np.linalg.det(within)
        determinant = self.note("det_S_W", "det", np.linalg.det(within))
        if not determinant or (self.mistake == "reciprocal-entries" and not within.all()):
            raise Stuck
        match self.mistake:
            case "forgot-determinant":
                determinant = 1
            case "forgot-swap":
                adjugate[[0, 1], [0, 1]] = adjugate[[1, 0], [1, 0]]
            case "forgot-signs":
                adjugate[[0, 1], [1, 0]] *= -1
            case "reciprocal-entries":
                adjugate, determinant = 1 / within, 1
        return self.note("S_W_inv", "S_W^-1", adjugate / determinant)

    def directions(self, within: Any, between: Any, means: list[Any]) -> Any:
        inverse, count = self.inverse(within), min(len(means) - 1, len(within))
        if self.habits.route == "direct":
            return [self.scaled(inverse @ (means[0] - means[1]), "w")]
        wrong = {"not-inverted": within @ between, "reversed-product": between @ inverse}
        wrong["entrywise-product"] = inverse * between
        product = self.note("M", "M", wrong.get(self.mistake, inverse @ between))
        roots, vectors = np.linalg.eig(product)
        if self.mistake == "polynomial-sign":
            roots = np.roots(
                [1, -np.trace(product), product[0, 0] * product[1, 1] + product[0, 1] * product[1, 0]]
            )
        elif self.habits.route == "trace":
            roots = np.array([np.trace(product)] + [0] * (len(product) - 1))
        order = np.argsort(-roots.real)
        if roots[order[:count]].imag.any() or roots[order[count - 1]].real <= 0:
            raise Stuck
        found = []
        for number, index in enumerate(order[:count], 1):
            root = self.note("eigenvalues", f"lambda{number}", roots[index].real)
            if self.mistake == "smaller-eigenvalue":
                index, root = order[-1], roots[order[-1]].real
            vector = vectors[:, index].real
            if self.habits.route != "machine":
                rows = np.delete(product - root * np.eye(len(product)), self.habits.row % len(product), 0)
                if np.linalg.svd(rows)[1][-1] < 0.05 * abs(product).max():
                    raise Stuck
                vector = np.linalg.svd(rows)[2][-1]
            vector = {"mean-difference": means[0] - means[1], "entries-swapped": vector[::-1]}.get(
                self.mistake, vector
            )
            if self.mistake == "sign-lost":
                vector = vector * [1, -1]
            found.append(self.scaled(vector, f"w{number}" if count > 1 else "w"))
        return found

    def scaled(self, vector: Any, name: str) -> Any:
        divisor = {"first": vector[0], "last": vector[-1], "raw": 1}.get(
            self.habits.scale, np.linalg.norm(vector)
        )
        if abs(divisor) <= 0.02 * np.linalg.norm(vector) or not self.rounded(vector / divisor).any():
            raise Stuck
        return self.note("directions", name, vector / divisor * self.habits.sign)

    def classify(self, samples: Any, sizes: Any, means: list[Any], within: Any, directions: Any) -> None:
        axes, point = np.array(directions).T, np.array(self.problem["classify"][0])
        self.note("projections", "z", np.squeeze(samples @ axes))
        if self.problem.get("rule"):
            precision = np.linalg.inv(within)  # These students' S_W is the pooled covariance.
            half = 1 if self.mistake == "half-lost" else 0.5
            logarithm = {"log10": np.log10, "priors-left-out": np.zeros_like}.get(self.mistake, np.log)
            linear = [point @ precision @ mean - half * mean @ precision @ mean for mean in means]
            losses = -self.note("scores", "scores", linear + logarithm(sizes / sizes.sum()))
        else:
            centres = [
                self.note(f"projected_means.{i}", f"m_{i}", mean @ axes) for i, mean in enumerate(means, 1)
            ]
            losses = np.linalg.norm(self.note("z_new", "z_new", point @ axes) - centres, axis=1)
        best = np.argmax(losses) if self.mistake == "farther-mean" else np.argmin(losses)
        self.lines["predictions"] = {"class": str(best + 1)}

    def sheet(self, steps: list[str]) -> str:
        def typed(value: Any) -> str:
            if isinstance(value, str):
                return value
            rows = [
                " ".join(f"{each:.{self.habits.places}f}" for each in row) for row in np.atleast_2d(value)
            ]
            return rows[0] if value.size == 1 else f"[{'; '.join(rows)}]"

        return "\n".join(
            f"{name} = {typed(value)}" for step in steps for name, value in self.lines[step].items()
        )


def draw(rng: random.Random, mistake: str = "") -> tuple[dict[str, Any], Habits]:
    """A problem of a size for hand work, and a way of working."""
    classes, features = (2, 2) if mistake else rng.choice([(2, 2), (2, 2), (2, 2), (2, 3), (3, 2), (3, 3)])
    groups = {}
    for label in range(1, classes + 1):
        centre = [rng.randint(-3, 9) for _ in range(features)]
        groups[str(label)] = [
            [each + rng.randint(-3, 3) for each in centre] for _ in range(rng.randint(3, 6))
        ]
    problem: dict[str, Any] = {"classes": groups, "classify": [[rng.randint(-3, 9) for _ in range(features)]]}
    within = rng.choice(["scatter"] * 3 + list(WITHIN))
    between = rng.choice(["weighted", "weighted", *BETWEEN, *["difference"] * 2 * (classes == 2)])
    route = rng.choice(["rows", "rows", "machine", *["trace", "direct"] * (classes == 2)])
    scale = rng.choice(["first", "last", "unit", "unit", *["raw"] * (route == "direct")])
    if mistake:
        within, between, route, scale = "scatter", "weighted", "rows", rng.choice(["first", "unit"])
    if MISTAKES.get(mistake) == "scores":
        within, problem["rule"] = "pooled", "gaussian"
    if mistake == "not-normalised":
        scale, problem["scale"] = "first", "unit"
    if mistake or rng.random() < 0.5:
        problem |= {"within": within, "between": between, "overall_mean": "samples"}
    divides = within in ("covariance", "sample-covariance") and rng.random() < 0.5
    rounding = rng.randint(2, 4), rng.random() < 0.2, rng.random() < 0.8
    return problem, Habits(
        *rounding, within, between, divides, route, rng.randint(0, 2), scale, rng.choice([1, -1])
    )


class Case(NamedTuple):
    problem: dict[str, Any]
    sheet: str
    is_whole: bool  # Whether every line was handed in.
    step: str = ""  # The one that is wrong.
    mistake: str = ""


def _handed_in(rng: random.Random, student: Student, wanted: str = "") -> Case:
    """Half of the students hand in every line, and the others about half of their lines."""
    share = rng.choice([1, 0.5])
    # At a free scale any projection may be right, so a slip in one is a slip only beside its w.
    needed = {wanted, "directions"} if wanted.startswith(("project", "z_new")) else {wanted}
    steps = [step for step in student.lines if step in needed or rng.random() < share] or ["S_W"]
    return Case(student.problem, student.sheet(steps), share == 1, wanted, student.mistake)


def _drift(honest: Student, step: str, name: str) -> float:
    """How far rounding has moved a line, and at least a unit in its last place."""
    exact = Student(honest.problem, honest.habits._replace(places=12)).work()
    return max(
        float(np.abs(honest.lines[step][name] - exact.lines[step][name]).max()), 10**-honest.habits.places
    )


def rounder(rng: random.Random) -> Case:
    return _handed_in(rng, Student(*draw(rng)).work())


def slipper(rng: random.Random) -> Case:
    """One entry is out by 10% to 50% of the largest in its line, and by 10 times the drift or more."""
    honest = Student(*draw(rng)).work()
    step = rng.choice([each for each in honest.lines if each != "predictions"])
    name, value = rng.choice(list(honest.lines[step].items()))
    size, cell = rng.uniform(0.1, 0.5) * np.abs(value).max(), rng.randrange(value.size)
    if step == "directions":  # To change the largest entry of a direction may only change its length.
        cell = int(np.abs(value).argmin())
    if size < 10 * _drift(honest, step, name):
        raise Stuck
    student = Student(
        honest.problem, honest.habits, slip=(step, name, cell, size * rng.choice([1, -1]))
    ).work()
    return _handed_in(rng, student, step)


def mistaken(rng: random.Random) -> Case:
    """The mistake must show: it moves its line by 10 times the drift or more."""
    mistake = rng.choice(list(MISTAKES))
    step, (problem, habits) = MISTAKES[mistake], draw(rng, mistake)
    honest, student = Student(problem, habits).work(), Student(problem, habits, mistake).work()
    (name, right), wrong = next(iter(honest.lines[step].items())), next(iter(student.lines[step].values()))
    if step == "predictions":
        shows = right != wrong
    elif mistake == "not-normalised":
        shows = np.linalg.norm(wrong) > 1.1
    elif step == "directions":
        sine = abs(np.linalg.det([right, wrong])) / np.linalg.norm(wrong)
        shows = sine >= 10 * _drift(honest, step, name)
    else:
        shows = right.shape != wrong.shape or np.abs(right - wrong).max() >= 10 * _drift(honest, step, name)
    if not shows:
        raise Stuck
    return _handed_in(rng, student, step)


def cases(kind: Callable[[random.Random], Case], count: int, seed: int) -> Iterator[Case]:
    rng = random.Random(f"{kind.__name__} {seed}")
    while count:
        try:
            case = kind(rng)
        except (Stuck, np.linalg.LinAlgError):
            continue
        count -= 1
        yield case


def is_marked_rightly(case: Case) -> bool:
    report = checking.check(reading.read_python(case.problem), checking.read_answers(case.sheet))
    if case.mistake:
        return any((mark.step, mark.mistake) == (case.step, case.mistake) for mark in report.marks)
    if case.step:
        return [mark.step for mark in report.marks if not mark.earns] == [case.step]
    return all(mark.verdict == "correct" for mark in report.marks)


def main(count: int = 1000, seed: int = 1) -> None:
    aims = {rounder: "every step correct", slipper: "only that step wrong", mistaken: "the mistake named"}
    for kind, aim in aims.items():
        sheets, start = list(cases(kind, count, seed)), time.process_time()
        missed = [case for case in sheets if not is_marked_rightly(case)]
        milliseconds = (time.process_time() - start) / count * 1000
        whole, whole_missed = (sum(case.is_whole for case in each) for each in (sheets, missed))
        print(
            f"{kind.__name__}: {aim} for {count - len(missed)} of {count}"
            f" ({whole - whole_missed} of {whole} whole sheets); {milliseconds:.0f} ms a sheet",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
