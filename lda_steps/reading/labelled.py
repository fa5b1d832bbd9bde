"""Typed lists of which one holds each sample's class: `X = [[1, 2], [6, 5]]` and `y = [0, 1]`."""

import re

from lda_steps.errors import InputError
from lda_steps.exact import RationalVector
from lda_steps.problem import Problem
from lda_steps.reading import limits
from lda_steps.reading.evaluation import transposed
from lda_steps.reading.groups import feature_names, refuse_table_settings
from lda_steps.reading.labels import classes_of
from lda_steps.reading.messages import counted, quoted
from lda_steps.reading.passages import Passage
from lda_steps.reading.typed import typed_group
from lda_steps.settings import Settings


def problem_in_labelled(listing: Passage, passages: list[Passage], settings: Settings) -> Problem:
    """Each other list is one feature, or a matrix with a row or a column for each label."""
    refuse_table_settings(settings, "label")
    body = listing.body.strip("()[]{} \n")
    labels = [
        label.strip("\"' \n") for label in re.split("[,;]" if re.search("[,;]", body) else r"\s+", body)
    ]
    limits.SAMPLES.check(len(labels))
    classes, membership = classes_of(labels, lambda index: f"line {listing.line}, label {index + 1}")
    columns: list[RationalVector] = []
    others = [passage for passage in passages if passage is not listing]
    for passage in others:
        place = f"line {passage.line}, {quoted(passage.name)}"
        rows = typed_group(passage.name, passage.body, place).rows
        features = rows if len(rows) == 1 or settings.samples_in == "columns" else transposed(rows)
        if len(features[0]) != len(labels):
            cause = f"it has {counted(len(features[0]), 'sample')}, but there are {len(labels)} labels"
            raise InputError(cause, place=place, mend="Give one for each label, or add --samples-in columns")
        columns += features
    if not columns:
        raise InputError("there are labels, but no features", mend="Add the samples, as X = [[1, 2], [6, 5]]")
    names = feature_names(len(columns), settings)
    written = tuple(dict.fromkeys(passage.name for passage in others))
    return Problem(
        classes=classes,
        features=written if len(written) == len(columns) and not settings.features else names,
        samples=transposed(tuple(columns)),
        membership=membership,
        settings=settings,
    )
