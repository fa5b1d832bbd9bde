"""What each value is called in formulas."""

from collections.abc import Mapping

from lda_steps.formula.tree import Symbol
from lda_steps.methods.solution import Solution

# In the syntax of `formula.notation`, with # for the number of a class.
NOTATION: Mapping[str, str] = {
    "class_means": "μ_#",
    "kept_means": "μ_#",
    "overall_mean": "μ",
    "centered": "X_# − μ_#",
    "class_scatter": "S_#",
    "class_covariance": "Σ_#",
    "S_W": "S_W",
    "S_W_plain": "S_W",
    "S_W_kept": "S_W",
    "S_B": "S_B",
    "S_B_kept": "S_B",
    "Sigma": "Σ",
    "Sigma_plain": "Σ",
    "Sigma_model": "Σ",
    "Sigma_inv": "Σ^-1",
    "det_S_W": "det S_W",
    "det_S_W_kept": "det S_W",
    "S_W_inv": "S_W^-1",
    "M": "S_W^-1 S_B",
    "projected_means": "m_#",
    "threshold": "z_c",
    "linear_weights": "a_#",
    "linear_constants": "b_#",
    "qda_covariance": "Σ_#",
    "qda_model": "Σ_#",
    "qda_inverse": "Σ_#^-1",
    "qda_determinant": "det Σ_#",
    "total_covariance": "S",
}


def name_of(solution: Solution, key: str) -> str:
    name, _, label = key.partition(".")
    number = next((each.number for each in solution.setup.classes if each.label == label), "")
    return NOTATION[name].replace("#", f"{{{number}}}")


def symbol(solution: Solution, key: str) -> Symbol:
    """The name of a step, standing for its value."""
    return Symbol(name_of(solution, key), solution[key])


def symbols(solution: Solution, name: str) -> list[Symbol]:
    """The same for each class."""
    return [symbol(solution, key) for key in solution.setup.keys(name)]
