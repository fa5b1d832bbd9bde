import os
import random
import shutil
from functools import cache
from pathlib import Path

import pytest

from lda_steps.formula.boxes import Digits, Frame, Grid
from lda_steps.formula.notation import notation
from lda_steps.methods import solve
from lda_steps.output import Output
from lda_steps.reading import read_example, read_python
from lda_steps.rendering import render, render_solutions

LABELS = [
    "R&D_50% #1",
    r"[b] $x^2$ \input{z}",
    "<i>é</i> *α* {{7*7}}",
    "\x1b[31mred\x1b[0m",
    "বাংলা",
    "中文",
    '1. "a" | `b` -- ~c~ // @d',
    "# <script>alert(1)</script> &amp;",
    "- ![x](y) <<z>> ^^5c",
]


def grid(rows, columns, entry, bar=None):
    return Grid(tuple(tuple(notation(entry.format(i, j)) for j in range(columns)) for i in range(rows)), bar)


SPECIMEN = {
    "labels": LABELS,
    "vector": grid(2, 1, "1{}.625"),
    "small": grid(2, 2, "-{{4{}}}/{{{}9}}"),
    "framed": Frame(grid(2, 2, "{}.{}")),
    "medium": grid(4, 4, "-{}.{}125"),
    "augmented": grid(3, 6, "{}{}", bar=3),
    "wide": Frame(grid(4, 16, "-1{}.{}125")),
    "working": grid(2, 2, " + ".join(["1.234{0} · (-5.678{1})"] * 9)),
    "tall": grid(70, 2, "{}.{}"),
    "long_entries": grid(16, 1, "{{{}" + "1" * 130 + "}}/{{{}" + "3" * 130 + "}}"),
    "long_number": Digits("1234567890" * 25),
}


@pytest.fixture(scope="session")
def labels():
    return LABELS


@pytest.fixture(scope="session")
def specimen():
    """Renders a document with every construct, awkward labels, and mathematics too large for a page."""
    folder = Path(__file__).parent / "specimen"
    return lambda name, **options: render(
        "specimen.jinja", SPECIMEN, Output(name, templates=folder, **options)
    )


def random_classes(classes, features, samples, places=0):
    chance = random.Random(1)
    centres = [[chance.uniform(-9, 9) for _ in range(features)] for _ in range(classes)]
    return {
        f"c{index}": [[round(chance.gauss(mean, 3), places) for mean in centre] for _ in range(samples)]
        for index, centre in enumerate(centres)
    }


@pytest.fixture(scope="session")
def solutions():
    """The examples, and problems that strain a page."""
    awkward = {label: [[n, n * n % 5], [n + 1, n % 3]] for n, label in enumerate(LABELS[:6])}
    problems = {
        **{name: read_example(name) for name in ("quiz", "lecture", "four-classes", "iris")},
        "4 classes, 4 features": read_python(random_classes(4, 4, 4)),
        "25 samples a class": read_python(random_classes(3, 2, 25, places=2)),
        "11 features": read_python(random_classes(3, 11, 8, places=1)),
        "awkward names": read_python(
            {"title": " ".join(LABELS), "features": LABELS[1:6:4], "classify": [[1, 1]], "classes": awkward}
        ),
    }
    return {name: solve(problem) for name, problem in problems.items()}


@pytest.fixture(scope="session")
def documents(solutions, specimen):
    """Renders every solution, and the specimen, in one format."""

    @cache
    def run(name, **options):
        output = Output(name, **options)
        rendered = {key: render_solutions([solution], output) for key, solution in solutions.items()}
        return rendered | {"specimen": specimen(name, **options)}

    return run


@pytest.fixture
def worded(tmp_path):
    """Renders a wording template that is given as text."""

    def run(source, name="text", context=(), **options):
        (tmp_path / "test.jinja").write_text(source, encoding="utf-8")
        return render("test.jinja", dict(context), Output(name, templates=tmp_path, **options))

    return run


@pytest.fixture(scope="session")
def program():
    """Finds an outside program. Without it a test is skipped, but in CI it fails."""

    def find(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")

    return find
