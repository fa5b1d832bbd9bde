"""Right answers, typed in the ways that students type them. The values are worked by hand."""

import pytest

QUIZ = {
    "class_means.0": [
        *(
            "mu_0 = (2, 1.5)",
            "μ0 = [2; 1.5]",
            "mu[0] = [2 3/2]'",
            "μ₀ = ⟨2, 1.5⟩",
            "MU 0 = 2, 1.5",
            "m0 = (2, 1.5)",
        ),
        *(
            "mean of class 0: (2, 1.5)",
            "Class 0 mean = (2,1.5)",
            "class_means.0 = [2, 1.5]",
            "mu_0 = (2; 1,5)",
        ),
        r"$\boldsymbol{\mu}_{0} = \begin{bmatrix} 2 \\ \frac{3}{2} \end{bmatrix}$",
        *(
            "mu_0 = 1/2 * ((1,2) + (3,1)) = (2, 1.5)^T",
            "1. mu_0 = (2, 1.5)  # easy",
            "- **mu_0** = (2, 1.5).",
        ),
        *("(a) mu_0 = <2, 1.5>", "mu0 <- c(2, 1.5)", "mu_0 = np.array([2. , 1.5])", "mu_0 = [[2], [1.5]]"),
        *("mu_0 = [2\n1.5]", "mu_0 = (2, 1.5)T", "Mean (class 0) = (2, 1.5)", r"\bar{x}_0 = (2, 1½)"),
    ],
    "overall_mean": ["mu = (4.5, 3.75)", "overall mean = (9/2, 15/4)", "m = (4.5, 3.75)", "μ = (4.5, 3.75)"],
    "centered.0": ["X_0 - mu_0 = [-1 0.5; 1 -0.5]", "centered_0 = [-1 1; 0.5 -0.5]"],
    "class_scatter.0": ["S_0 = [2 -1; -1 0.5]", "S0 = [[2,−1],[−1,.5]]", "S_W0 = [2 -1; -1 1/2]"],
    "S_W": [
        *(
            "Sw = [4 1; 1 2.5]",
            "S_{W} = [[4, 1], [1, 2.5]]",
            "SW =\n4 1\n1 2.5",
            "S_w = [4 1]\n      [1 2.5]",
        ),
        *("S_W = [[4.  1. ]\n [1.  2.5]]", "S_W = S_0 + S_1 = [2 -1; -1 0.5] + [2 2; 2 2] = [4 1; 1 2.5]"),
        *("S_W = S_0 + S_1\n    = [4 1; 1 2.5]", "S_W = S_0 + S_1\nS_W = [4 1; 1 2.5]", "S_W = 4, 1, 1, 2.5"),
        *(
            "Within-class scatter matrix: [4 1; 1 2.5]",
            "S_W = | 4 1   |\n      | 1 2.5 |",
            "Sw = (4 1; 1 2,5)",
        ),
        *("S_W = ⎡4  1  ⎤\n      ⎣1  2.5⎦", "S_W (within-class scatter) = ((4,1),(1,2.5))", "S_W[2,2] = 2.5"),
        "\\[ S_W = \\begin{pmatrix}\n4 & 1 \\\\\n1 & 2.5\n\\end{pmatrix} \\]",
        *("Step 3: S_W = [4 1; 1 2.5]", "Within-class scatter: S_W = [4 1; 1 2.5];", "S_W = 1/2 [8 2; 2 5]"),
        *("S_W:\n[4, 1]\n[1, 2.5]", "Sw = [4\t1\n1\t2.5]", "S_W = [4, 1;\n       1, 2.5] % from the classes"),
        *(
            "      ⎡4  1  ⎤\nS_W = ⎣1  2.5⎦",
            "So S_W = {{4, 1}, {1, 2.5}}",
            "`S_W = Matrix([[4, 1], [1, 5/2]])`",
        ),
    ],
    "mean_difference": ["mu_0 - mu_1 = (-5, -4.5)", "μ1 − μ0 = (5, 4.5)", "d = (5, 4.5)"],
    "S_B": ["S_B = [25 22.5; 22.5 20.25]", "sb = 1/4*[100 90; 90 81]"],
    "det_S_W": [
        "det = 4*2.5 - 1*1 = 9",
        "det(S_W) = 9",
        "|Sw| = 10 - 1 = 9",
        "determinant: 9",
        r"\det S_W = 9",
    ],
    "S_W_inv": [
        *("S_W^-1 = 1/9 * [[2.5, -1], [-1, 4]]", "inv(Sw) = [2.5 -1; -1 4]/9", "S_W⁻¹ = (1/9)[2.5 −1; −1 4]"),
        *(
            "S_W^{-1} = [5/18 -1/9; -1/9 4/9]",
            "Sw^(-1) ≈ [0.28 -0.11; -0.11 0.44]",
            "Sw_inv = [.277 -.111; -.111 .444]",
        ),
        *("S_W^-1 = 1/9 x [2.5 -1; -1 4]", "S_W^-1 = 0.111 * [2.5 -1; -1 4]", "Sw**-1 = 1/18 [5 -2; -2 8]"),
        "inverse of S_W = [2.78e-1 -1.11e-1; -1.11e-1 4.44e-1]",
    ],
    "M": [
        *(
            "S_W^-1 S_B = [40/9 4; 65/9 13/2]",
            "Sw^-1*Sb = [4.44 4; 7.22 6.5]",
            "inv(Sw) @ Sb = 1/9*[40 36; 65 58.5]",
        ),
        *("A = S_W^-1 S_B = [4.444 4; 7.222 6.5]", "Q = S_W^-1 S_B = [4.444 4; 7.222 6.5]"),
    ],
    "char_poly": [
        *(
            "char_poly = λ^2 - 197/18 λ",
            "char_poly = [1, -197/18, 0]",
            "λ² − 10.94λ = 0",
            "char_poly = x^2 - 10.94x",
        ),
        *(
            "det(M - lambda*I) = lambda^2 - (197/18)*lambda = 0",
            "p(λ) = 18λ² - 197λ",
            "char poly: λ(λ - 197/18)",
        ),
        *("det(M - λI) = (40/9 - λ)(13/2 - λ) - 4*65/9", "λ(λ - 10.944) = 0", "char_poly = l**2 - 10.944*l"),
        "characteristic equation: λ^2 - 10.94λ = 0",
    ],
    "eigenvalues": [
        *(
            "λ1 = 197/18 ≈ 10.94",
            "lambda = 10.94",
            "lambda_1 = 10.9444, lambda_2 = 0",
            "λ = 0 or 10.94",
            "λ = 10,94",
        ),
        *(
            "eigenvalues = [10.944, 0]",
            "lambda1 = 0\nlambda2 = 10.94",
            "λ_max = 10.9",
            "lambda = 10.94\nlambda = 0",
        ),
        *("lambda1 = 10.94 (largest)", "Largest eigenvalue: 10.94", "λ1 = 10.94  λ2 = 0", "λ₁ ≈ 10.944..."),
        *(
            "eigenvalues = [1.09444444e+01 -4.44089210e-16]",
            "λ = 10.94 and λ = 0",
            "λ1, λ2 = 10.94, 0",
            "lambda1 ~ 10.94",
        ),
        *(
            r"\lambda_1 \approx \boxed{10.94}",
            "lambda1 = 10 + 17/18",
            "lambda1 = 10.94 // approx",
            "eigenvalue 1 = 10.94",
        ),
        "lambda1 = 10 17/18",
    ],
    "directions": [
        *(
            "w = (8, 13)",
            "w = [-0.52; -0.85]",
            "w ∝ (1, 1.625)",
            "w* = 1/sqrt(233) * (8, 13)",
            "v1 = (0.615, 1)",
        ),
        *(
            "w = ±(0.524, 0.852)",
            "w1 = 1\nw2 = 1.625",
            "w = (8/√233, 13/√233)",
            "eigenvector = (1, 1.62)",
            "LD1 = 8 13",
        ),
        *(
            "w^T = [8 13]",
            "w = (1, 13/8) up to scale",
            "w = (8, 13) = (0.52, 0.85)",
            "optimal direction w = (8, 13)",
        ),
        *(
            "w = S_W^-1 (mu_0 - mu_1) = (-0.889, -1.444)",
            "w = (1, 1.625) or (8, 13)",
            "w = (1, 1.625) -> (0.52, 0.85)",
        ),
        *("w = k(8, 13)", "w = (8, 13), i.e. (0.52, 0.85)"),
    ],
    "unit_directions": [
        "ŵ = (0.524, 0.852)",
        "w (normalized) = (0.52, 0.85)",
        "w/||w|| = (-0.5241, -0.8517)",
    ],
    "projections": [
        *("z = 4.25, 4.625, 14.125, 19.375", "y = [34 37 113 155]", "z_0 = 4.25, 4.63\nz_1 = 14.13, 19.38"),
        *(
            "z = {4.25, 4.625}, {14.125, 19.375}",
            "z1 = 4.25\nz2 = 4.625\nz3 = 14.125\nz4 = 19.375",
            "z = 17, 18.5, 56.5, 77.5",
        ),
        *(
            "projections class 0: 2.23, 2.42",
            "z = -2.23; -2.42; -7.40; -10.15",
            "z = 4.25,4.625,14.125,19.375",
        ),
        *("z(1,2) = 4.25\nz(3,1) = 4.625", "z = [4.25, 4.625; 14.125, 19.375]"),
    ],
    "projected_means.1": [
        "m_1 = 16.75",
        "μ̃1 = 8.78",
        "mu_1 = 16.75",
        "projected mean of class 1 = 134",
        "mu1' = 16.75",
    ],
    "z_new": ["z_new = 11.5", "z(5,4) = 11.5", "z = 11.5", "y_new = 5*1 + 4*1.625 = 11.5", "z* = 92"],
    "J": ["J = 10.94", "J(w) = 197/18 = λ1"],
    "threshold": ["threshold = 10.59", "z_c = (4.4375 + 16.75)/2 = 10.59375", "midpoint = -5.55"],
    "distances": [
        "d_0 = 7.0625\nd_1 = 5.25",
        "distances = 7.06, 5.25",
        "d0 = |11.5 - 4.4375| = 7.0625",
        "|z - m_1| = 5.25",
    ],
    "explained": ["explained = 100%", "explained = 1"],
    "boundary": [
        "boundary = 8x1 + 13x2 = 84.75",
        "boundary: x2 = -0.615x1 + 6.519",
        "boundary = x + 1.625y - 10.59",
    ],
    "predictions": [
        *(
            "class = 1",
            "Class: 1",
            "class = Class 1",
            "prediction = 1 (nearer to m_1)",
            "class(5,4) = 1",
            "class = ω1",
        ),
        *(
            "class = 1 since z = 11.5 > 10.6",
            "(5,4) -> class 1",
            "predicted class = '1'",
            "x belongs to class 1",
            "class = C1",
        ),
        "class = [1]",
    ],
}


@pytest.mark.parametrize(
    ("step", "sheet"), [(step, each) for step, sheets in QUIZ.items() for each in sheets]
)
def test_a_right_answer_is_read_and_accepted(verdicts, step, sheet):
    assert verdicts(sheet) == {step: "correct"}


@pytest.mark.parametrize(
    ("problem", "sheet", "steps"),
    [
        (
            "quiz",
            "mu1 = (2, 1.5)\nmu2 = (7, 6)\nS1 = [2 -1; -1 .5]",
            "class_means.0 class_means.1 class_scatter.0",
        ),
        ("quiz", "class_means = (2, 1.5), (7, 6)", "class_means.0 class_means.1"),
        ("quiz", 'class_means = {"0": [2, 1.5], "1": [7, 6]}', "class_means.0 class_means.1"),
        ("quiz", "mu_0 = (2, 1.5), mu_1 = (7, 6)", "class_means.0 class_means.1"),
        ("quiz", "Class 0:\nmean = (2, 1.5)\nClass 1:\nmean = (7, 6)", "class_means.0 class_means.1"),
        ("quiz", "λ² − 10.94λ = 0 => λ = 10.94", "char_poly eigenvalues"),
        ("quiz", "v = (1, 1.625)\nw = (0.52, 0.85)", "eigenvectors directions"),
        (
            "quiz",
            "w = (1, 1.625)\nw = (0.52, 0.85)\nz = 2.23 2.42 7.40 10.15",
            "directions unit_directions projections",
        ),
        ("quiz", "w1 = (8, 13)\nw2 = (-9, 10)", "eigenvectors directions"),
        (
            "quiz",
            "λ1 = 0\nλ2 = 10.94\nw1 = (-0.67, 0.74)\nw2 = (0.52, 0.85)",
            "eigenvalues eigenvectors directions",
        ),
        ("quiz", "eigenvectors = [0.524 -0.669; 0.852 0.743]", "eigenvectors directions"),
        ("quiz", "w = (8, 13)\n||w|| = 15.26", "directions"),
        ("quiz", "Name: Ann Lee\nn = 4\nx = (5, 4)\nS_W =\nS_B =   # not done\ndet = 9", "det_S_W"),
        ("lecture", "S_W = 4I\nS_W^-1 = diag(1/4, 1/4)", "S_W S_W_inv"),
        (
            "lettered",
            "S[B] = [2 2; 2 2]\nS_A = [2 -1; -1 .5]\nS_B = [25 22.5; 22.5 20.25]",
            "class_scatter.A class_scatter.B S_B",
        ),
        (
            "lettered",
            "mu_a = (2, 1.5)\nmu_2 = (7, 6)\nclass = B, A",
            "class_means.A class_means.B predictions",
        ),
        ("lettered", "class(0,0) = A\nclass(5,4) = B\nz_new = 11.5, 0", "z_new predictions"),
        ("lettered", "z_A = 34, 37\nz_B = 113, 155\nclass1 = B\nclass2 = A", "projections predictions"),
        (
            "heights",
            "mu_F = 165\nμM = 170\nsigma^2 = 62.5\nP(M|x) = 52.3%\nclass = M",
            "class_means.F class_means.M Sigma posteriors predictions",
        ),
        ("heights", "posteriors = F: 0.477, M: 0.523\npriors = 1/3, 2/3", "priors posteriors"),
        (
            "three",
            "λ = 12, 4\nw1 = (1, 0)\nw2 = (0, -3)\nexplained = 75%, 25%",
            "eigenvalues explained directions",
        ),
        (
            "three",
            "W = [1 0; 0 1]\nz_new = (2, 0)\nm_b = (3, -1)\nclass = b",
            "directions projected_means.b z_new predictions",
        ),
    ],
)
def test_whole_sheets(verdicts, problem, sheet, steps):
    assert verdicts(sheet, problem) == dict.fromkeys(steps.split(), "correct")
