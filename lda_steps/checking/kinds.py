"""The steps that a sheet may answer: what each is called there, and how it is compared.

To let students answer a new step, add a row here and its words to `templates/check/steps.jinja`.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Form = Literal[
    "values",  # Cell by cell.
    "list",  # The same, but the first few will do.
    "directions",  # Each row at any scale.
    "equation",  # Coefficients, at any scale.
    "coordinates",  # A row for each sample or point, and a column for each direction.
    "by_class",  # A row for each point, and a column for each class.
    "classes",
]


class Kind(NamedTuple):
    """`spellings` are in lower case, without spaces, brackets or underscores. A step's key is one too.

    A square, such as `s^2`, is spelt `²s`.
    """

    name: str  # On a blank sheet.
    spellings: str
    form: Form = "values"


KINDS: Mapping[str, Kind] = {
    "priors": Kind("priors", "prior pi priorprobability priorprobabilities", "list"),
    "class_means": Kind("mu", "mean means mus m u xbar barx centroid average avg"),
    "overall_mean": Kind(
        "mu", "mean m u xbar barx globalmean grandmean totalmean muall mutotal muoverall muglobal"
    ),
    "centered": Kind("centered", "centred xc x-mu deviations d centereddata centreddata"),
    "class_scatter": Kind("S", "scatter sw sc withinscatter ²s"),
    "class_covariance": Kind("Sigma", "cov covariance c var variance ²sigma ²s sd std"),
    "S_W": Kind("S_W", "within withinscatter swithin scatterwithin swreg regularizedsw regularisedsw"),
    "mean_difference": Kind("d", "mu-mu m-m diff difference meandiff deltamu differencemeans dmu"),
    "mean_offset": Kind("offset", "mu-mu m-m d"),
    "between_term": Kind("B", "sb"),
    "S_B": Kind("S_B", "between betweenscatter sbetween scatterbetween"),
    "Sigma": Kind(
        "Sigma",
        "cov covariance pooledcovariance sharedcovariance spooled sp sigma2 variance var c s "
        "²sigma ²s ²sp sd std",
    ),
    "det_S_W": Kind("det", "determinant determinantsw |sw|"),
    "S_W_inv": Kind("S_W^-1", "sw-1 invsw inversesw swinverse inverse inv swi sinv s-1 solvesw"),
    "M": Kind("M", "sw-1sb swinvsb invswsb swinversesb solveswsb product a"),
    "char_poly": Kind(
        "char_poly",
        "characteristicpolynomial characteristicequation chareq polynomial poly plambda chilambda "
        "detm-lambdai deta-lambdai detlambdai-m detsw-1sb-lambdai detsb-lambdasw |m-lambdai| |sw-1sb-lambdai|",
    ),
    "eigenvalues": Kind("lambda", "lambdas lamda lam l eigenvalue eig eigs eigval eigvals ev", "list"),
    "explained": Kind(
        "explained", "explainedvariance explainedvarianceratio share shares proportion", "list"
    ),
    "eigenvectors": Kind("v", "eigenvector eigvec eigvecs u e", "directions"),
    "directions": Kind(
        "w",
        "direction ld discriminant projectiondirection weights scalings sw-1d sw-1mu-mu sw-1m-m",
        "directions",
    ),
    "unit_directions": Kind(
        "w_unit",
        "what hatw unitw unit wnorm wnormalized wnormalised normalizedw normalisedw unitdirection w/|w| "
        "vhat hatv vunit unitv vnorm v/|v| uniteigenvector normalizedeigenvector normalisedeigenvector",
        "directions",
    ),
    "projections": Kind(
        "z", "y projection proj projected projecteddata projectedpoints wtx xw", "coordinates"
    ),
    "projected_means": Kind(
        "m", "projectedmean mutilde tildemu mtilde tildem zbar barz zmean meanz mu wtmu muz"
    ),
    "z_new": Kind(
        "z_new", "ynew ztest ytest zx newz newprojection projectionnew z y projection wtx", "coordinates"
    ),
    "J": Kind("J", "jw jmax criterion fishercriterion fisherratio", "list"),
    "evaluated": Kind("evaluated", "j jw jd jv", "list"),
    "Sigma_inv": Kind("Sigma^-1", "invsigma sigmainverse cov-1 c-1 precision"),
    "linear_weights": Kind("a", ""),
    "linear_constants": Kind("b", ""),
    "qda_determinant": Kind("det", "detsigma |sigma|"),
    "qda_inverse": Kind("Sigma_inv", "sigma-1 invsigma"),
    "threshold": Kind("threshold", "zc zth thresh cutoff cut midpoint t theta c decisionthreshold"),
    "squared_distances": Kind("D2", "squareddistance mahalanobis ²d", "by_class"),
    "distances": Kind("distances", "distance dist d |z-m| |znew-m|", "by_class"),
    "scores": Kind("scores", "score delta g deltax gx", "by_class"),
    "posteriors": Kind(
        "posteriors", "posterior p p|x pr pr|x prob probability probabilities post", "by_class"
    ),
    "expected_costs": Kind("expected_costs", "expectedcost cost risk r r|x", "by_class"),
    "predictions": Kind(
        "class",
        "classes prediction predicted label decision classification xnew new newpoint answer "
        "yhat haty ypred classof classfor classx classofx classforx classofpoint",
        "classes",
    ),
    "boundary": Kind("boundary", "decisionboundary", "equation"),
    "confusion": Kind("confusion", "cm"),
    "accuracy": Kind("accuracy", "acc trainingaccuracy"),
    "loo_accuracy": Kind("loo_accuracy", "loo loocv cvaccuracy", "list"),
    "wilks_lambda": Kind("wilks_lambda", "wilks wilk'slambda wilks'lambda"),
    "pillai_trace": Kind("pillai_trace", "pillai pillai'strace"),
    "canonical_correlations": Kind("canonical_correlations", "canonicalcorrelation rho", "list"),
    "total_covariance": Kind("total_covariance", ""),
    "pca_eigenvalues": Kind("pca_eigenvalues", "pcaeigenvalue pcalambda", "list"),
    "pca_directions": Kind("pca_directions", "pcadirection pc", "directions"),
}


def step_name(key: str) -> str:
    """The row of a key: without its class, and the same for a matrix before a ridge or with fewer features."""
    return key.partition(".")[0].removesuffix("_plain").removesuffix("_kept")


def form_of(key: str) -> Form:
    return KINDS[step_name(key)].form
