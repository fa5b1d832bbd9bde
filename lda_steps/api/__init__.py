"""What Python users call. The names are offered as `lda_steps.solve` and so on."""

from lda_steps.api.solving import Solution, solve

__all__ = ["Solution", "solve"]
