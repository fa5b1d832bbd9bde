"""Problems given as Python objects."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lda_steps.errors import InputError
from lda_steps.problem import Problem
from lda_steps.reading import limits
from lda_steps.reading.evaluation import transposed
from lda_steps.reading.forms import problem_in_file, problem_in_text
from lda_steps.reading.groups import feature_names, refuse_table_settings
from lda_steps.reading.labels import classes_of, is_class_header, tidy
from lda_steps.reading.mapping import DATA_KEYS, problem_in_mapping
from lda_steps.reading.messages import counted, located
from lda_steps.reading.values import is_frame, items_of, read_value, text_of
from lda_steps.settings import Settings

_ACCEPTED = "Pass a dict of classes, a path, a table with a class column, or X and y"


def problem_in_objects(data: Any, y: Any, settings: Settings) -> Problem:
    """The problem in `data`, whose classes `y` lists, or names as a column, or is None."""
    if isinstance(y, str):
        return problem_in_objects(data, None, replace(settings, label=y))
    if y is not None:
        return _problem_in_arrays(data, y, settings)
    if isinstance(data, str) and _is_problem_text(data):
        return problem_in_text(data, settings)
    if isinstance(data, str | os.PathLike):
        return problem_in_file(Path(data), settings)
    if not isinstance(data, Mapping):
        return _problem_in_rows(_header(data), _rows(data), settings)
    if any(key in DATA_KEYS or isinstance(value, Mapping) for key, value in data.items()):
        return problem_in_mapping(data, settings, Path())
    if settings.label or any(_is_class_column(text_of(key), value, data) for key, value in data.items()):
        columns = [items_of(column) or [] for column in data.values()]
        if len({len(column) for column in columns}) > 1:
            raise InputError("the columns differ in length", mend="Give each one value for each sample")
        return _problem_in_rows([text_of(key) for key in data], list(zip(*columns, strict=True)), settings)
    return problem_in_mapping({"classes": data}, settings, Path())


def _is_problem_text(text: str) -> bool:
    return "\n" in text or (sum(map(text.count, ":=")) > 1 and not os.path.isfile(text))  # noqa: PTH113


def _is_class_column(key: str, value: object, data: Mapping[object, object]) -> bool:
    """Whether the dict is one of columns, and this holds the classes. A class may be named "target" too."""
    if not is_class_header(key) and not (key == "y" and "x1" in data):
        return False
    return all(items_of(item) is None for item in items_of(value) or ())


def _header(data: Any) -> list[str] | None:
    """A data frame's column names, unless they are only its default numbers."""
    if not is_frame(data) or list(data.columns) == list(range(len(data.columns))):
        return None
    return [tidy(str(name)) for name in data.columns]


def _rows(data: object) -> list[Any]:
    rows = items_of(data)
    if not rows:
        raise InputError(f"there are no samples in this {type(data).__name__}", mend=_ACCEPTED)
    return rows


def _problem_in_rows(header: list[str] | None, rows: list[Any], settings: Settings) -> Problem:
    from lda_steps.reading.grid import Grid, Row
    from lda_steps.reading.table import problem_in_grid

    cells = [Row(number, tuple(map(text_of, items_of(row) or [row]))) for number, row in enumerate(rows, 1)]
    return problem_in_grid(Grid(cells, "python", header), settings)


def _problem_in_arrays(data: Any, y: Any, settings: Settings) -> Problem:
    refuse_table_settings(settings, "label")
    header = _header(data)
    are_indexed = hasattr(data, "iloc") and hasattr(y, "iloc")
    if are_indexed and not data.index.equals(y.index) and set(data.index) == set(y.index):
        raise InputError("X and y have their rows in different orders", mend="Pass y.loc[X.index]")
    with located("y"):
        labels = [text_of(_only(item)) for item in _rows(y)]
        limits.SAMPLES.check(len(labels))
    with located("X"):
        rows = _rows(data)
    if settings.samples_in != "columns" and len(rows) != len(labels):
        cause = f"X has {counted(len(rows), 'row')}, but y has {counted(len(labels), 'label')}"
        raise InputError(cause, mend='Give one label for each row, or pass samples_in="columns"')
    if header and settings.samples_in != "columns":
        name = "class" + "_" * max(map(len, header))  # Longer than any header, and so unlike them.
        table = [[*row, label] for row, label in zip(rows, labels, strict=True)]
        chosen = replace(settings, label=name, samples_in="rows")
        problem = _problem_in_rows([*header, name], table, chosen)
        notes = tuple(note for note in problem.notes if note.kind != "table")
        return replace(problem, settings=settings, notes=notes)
    classes, membership = classes_of(labels, lambda index: f"y, label {index + 1}")
    with located("X"):
        limits.FEATURES.check(len(rows if settings.samples_in == "columns" else items_of(rows[0]) or ()))
        matrix = read_value(rows)
    assert isinstance(matrix, tuple)  # It was read from a list.
    samples = transposed(matrix) if settings.samples_in == "columns" or len(matrix) == 1 else matrix
    if len(samples) != len(labels):
        cause = f"X has {counted(len(samples), 'column')}, but y has {counted(len(labels), 'label')}"
        raise InputError(cause, mend="Give one label for each sample")
    features = feature_names(len(samples[0]), settings)
    return Problem(
        classes=classes, features=features, samples=samples, membership=membership, settings=settings
    )


def _only(item: object) -> object:
    """A label, which may come as a row of one."""
    entries = items_of(item)
    return entries[0] if entries and len(entries) == 1 else item if entries is None else entries
