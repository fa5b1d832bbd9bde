import os
import shutil
from pathlib import Path

import pytest

from lda_steps.formula.boxes import Digits, Frame, Grid
from lda_steps.formula.notation import notation
from lda_steps.output import Output
from lda_steps.rendering import render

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
