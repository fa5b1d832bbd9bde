"""Linear Discriminant Analysis, worked exactly and written out step by step."""

from typing import TYPE_CHECKING

from lda_steps.errors import InputError

if TYPE_CHECKING:
    from lda_steps.api import Solution, solve

__version__ = "0.1.0"
__all__ = ["InputError", "Solution", "solve"]


def __getattr__(name: str) -> object:
    """The rest is imported on first use, so that `--help` does not wait for SymPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from lda_steps import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
