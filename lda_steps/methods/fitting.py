"""The order of the topics, from the data to the classifier."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from lda_steps.methods import (
    between,
    covariance,
    criterion,
    directions,
    eigenproblem,
    means,
    projections,
    singular,
    within,
)
from lda_steps.methods.setup import Setup
from lda_steps.methods.solution import Solution

SCATTER = (means, within, between, covariance, singular)
DISCRIMINANTS = (eigenproblem, directions, projections, criterion)
# The module of each rule; only the one in force is imported.
_CLASSIFIERS = {"nearest-mean": "nearest_mean", "gaussian": "gaussian", "qda": "qda"}


def topic(name: str) -> Any:
    return import_module(f"lda_steps.methods.{name}")


def fit(setup: Setup, known: Mapping[str, Any] | None = None) -> Solution:
    """The plan up to the predictions. `known` holds values that need not be worked out again."""
    solution = Solution(setup, known)
    if setup.settings.pca:
        solution.add(topic("pca").steps(solution))
        solution.setup = topic("pca").reduced(solution)
    for each in (*SCATTER, *DISCRIMINANTS):
        solution.add(each.steps(solution))
    if setup.settings.pca:
        solution.add(topic("pca").closing_steps(solution))
    if setup.rule:
        solution.add(topic(_CLASSIFIERS[setup.rule]).steps(solution))
    return solution
