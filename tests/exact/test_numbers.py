import pytest
import sympy

from lda_steps.exact import Rational, exp, ln, rounded, simplified, sqrt, total
from lda_steps.exact.roots import real_roots
from lda_steps.exact.symbolic import exact_text
from lda_steps.formula.boxes import Digits
from lda_steps.formula.numerals import fixed_point

TWO, THREE = Rational(2), Rational(3)
CUBIC = real_roots([Rational(each) for each in (4, -105, 702, -432)])


def test_roots_agree_with_sympy_to_sixty_places():
    expected = sympy.Poly([4, -105, 702, -432], sympy.Symbol("x")).nroots(n=80)[::-1]
    for root, reference in zip(CUBIC, expected, strict=True):
        assert abs(sympy.Rational(rounded(root, 60)) - reference) < sympy.Rational(1, 10**60)


def test_a_sum_over_all_roots_is_a_fraction():
    # By Newton's identities, the squares sum to (105/4)² − 2·702/4.
    (term,) = total(root * root for root in CUBIC).form
    assert (term.field, term.factor) == (None, (Rational(5409, 16),))


def test_a_root_satisfies_its_polynomial_exactly():
    root = CUBIC[1]
    assert (((4 * root - 105) * root + 702) * root - 432).form == ()


def test_a_tiny_difference_is_not_a_tie():
    near = rounded(sqrt(TWO), 300)
    assert sqrt(TWO) != near
    assert (sqrt(TWO) > near) == (near * near < 2)


@pytest.mark.parametrize(
    ("value", "fraction"),
    [
        (sqrt(Rational(8)) * sqrt(TWO), 4),
        (sqrt(TWO) * sqrt(THREE) / sqrt(Rational(6)), 1),
        (1 / (1 + sqrt(TWO)) - sqrt(TWO), -1),
        (exp(ln(THREE) - ln(TWO)), Rational(3, 2)),
    ],
)
def test_what_cancels_is_a_fraction(value, fraction):
    assert isinstance(simplified(value), Rational)
    assert simplified(value) == fraction


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Rational(13, 8), "163/100"),
        (Rational(-13, 8), "-163/100"),
        (sqrt(TWO) * sqrt(TWO) * 13 / 16, "163/100"),
    ],
)
def test_a_half_goes_away_from_zero(value, expected):
    assert str(rounded(value, 2)) == expected


def test_there_is_no_negative_zero():
    assert fixed_point(Rational(-1, 10**6), 3) == Digits("0.000")


def test_a_number_too_long_for_python_to_read_has_no_exact_text():
    assert exact_text(Rational(7) ** 6000) is None
