import math
from fractions import Fraction

import pytest

from grading import NumberForm, Unreadable, grade_number, read_number

SPELLINGS = {
    "1/2": [
        *[".5", "+0.5", "00.50", "0.5.", "0.5 .", "\t0.5\r\n", "0.\u200e5", "0,5", ",5", "０，５"],
        *["𝟎.𝟓", "٥٠٪", "১/২", "１／２", "½", "¹⁄₂", "1∕2", "50 %", "50 percent", "5e-1", "5.E–1"],
        *["2**-1", "2⁻¹", "5 x 10⁻¹", "5X10^-1", "5 ✕ 10^(−1)", "1--0.5-1", "(0.5)", "[1/2]"],
        *[r"\dfrac{1}{2}", r"\frac12", r"\tfrac 1 2", r"\frac{1}2", r"\boxed{0.5}", "$$0.5$$"],
        *[r"\[0.5\]", r"$\boxed{x = \frac{1}{2}}$.", r"0{,}5", r"\left|-0.5\right|", "|1-1.5|"],
        *[r"0.5~\text{bits}", "0.5 Bits.", "array(0.5)", "array([0.5])", "np.float32(0.5)"],
        *["tensor(0.5000, grad_fn=<NegBackward0>)", "tensor([0.5], dtype=torch.float64)"],
        *["math.pow(2,-1)", "-1/2 log2(1/2)", "-(1/2)log₂(1/2)", r"-\frac12\log_2\frac12"],
        *["Ans. 0.5", "Ans:- 0.5", "=> 0.5", "1/2 -> 0.5", "1/2 ⇒ 0.5", "०.५।", "0.5 (bits)"],
        *["$F_1$ = $0.5$", "Fraction(1,2)", "fractions.Fraction(4, 8)", "Decimal('0.5')"],
        *["Np.float64(0.5)", "np.divide(1, 2)", "pow(4, -0.5)", "-1/2log2(1/2)", "np.exp2(-1)"],
    ],
    "3/2": ["1½", "1 ½", "1 1⁄2", "1¹⁄₂", r"1\frac{1}{2}", "1 1/2 bits", "1,5 = 3/2", "150%"],
    "-3/2": ["-1½", "- 1.5", "﹣1.5", "－1.5", "‒1.5", "3/-2", "-(1 1/2)", "≈-1.5", r"-\frac32"],
    "-2": ["⁻2", "x = ₋2", "⁃2", "Ans:- -2", "Fraction(-4, 2)", "8-10", "3 – 5"],
    "1000": ["1_000", "1 000", "1\u2009000", r"1\,000", "1'000", "1,000.0", "1.000,0", "١٬٠٠٠"],
    "1234567": ["12,34,567", "1,234,567", "1.234.567", "1 234 567", "1{,}234{,}567", "1,234,567."],
    "1234.567": ["1234,567", "1 234,567", "1.234,567", "1,234.567"],
    "0.123456": ["0.123 456", "0,123456", "0.123456..."],
    "1": ["1.000", "1 bit", "ln(e)", "8/4/2", "1^1000000000", "-0.5log2(0.5)-0.5log2(0.5)"],
    "3": [
        *["log2 8", "log_2 8", "log₂8", "LOG2(8)", r"\log_2 8", r"\log_{2}{8}", "log₁₀1000"],
        *["log_3(27)", "ln 8/ln 2", "math.log(8,2)", "np.log2(8)", "ABS -3", r"\sqrt[3]{27}"],
        *["∛27", "√9", "sqrt 9", "sqrt(3)^2", "√3√3", "1.5(2)", "(1/2)6", "1.5 x 2", "-1.5 x -2"],
        *[r"\log_28", "-log_20.125", "log base 2 (8)", "log_ 2 8", r"\log_10 1000", "root 9", "✓9"],
        *["Math.sqrt(9)", "np.absolute(-3)", "np.square(2)-1", "math.hypot(3,4)-2", "log_21 21^3"],
    ],
    "512": ["2^3^2", "2**3**2", "2^{9}", "2⁹"],
    "-4": ["-2^2", "-2²", "(-2)^3/2", r"\sqrt[3]{-64}"],
    "-1/8": ["(-2)^-3", "(-8)^(-1)", "-2^-3"],
    "1/4": ["(-2)^-2"],
    "-0.1": ["0.5 - 0.6", "0.5−0.6", "(0.5-0.6)", "0.1-0.2", "0.9-1"],
    "-0.25": ["0.5-0.75", "0.75-1"],
    "0": ["-0", "sqrt(2)^2-2", "ln 1", "0*5", "0^2"],
    "1000000000000001": ["sqrt(4)/2*10^15+1"],
}
IRRATIONAL = {
    "√2/2": math.sqrt(0.5),
    "1/√2": math.sqrt(0.5),
    "sqrt 2/2": math.sqrt(0.5),
    "ln2 / 2": math.log(2) / 2,
    "loge3": math.log(3),
    "np.log1p(2)": math.log(3),
    "np.expm1(1)": math.e - 1,
    "e⁻¹·⁵": math.exp(-1.5),
    "2e": 2 * math.e,
    "2e – 3": 2 * math.e - 3,
    "2e^-1": 2 / math.e,
    "e⁻²": math.exp(-2),
    "π²/6": math.pi**2 / 6,
    "2 PI": math.tau,
    r"\frac\pi4": math.pi / 4,
    "np.pi": math.pi,
    "math.sqrt(2)": math.sqrt(2),
    "2ln2": math.log(4),
    "ln 2+1": math.log(2) + 1,
    "ln(2)^2": math.log(2) ** 2,
    "exp(-40)": math.exp(-40),
    "ln(1+1e-14)": 1e-14,
    "1.0000001^10000000": math.exp(1e7 * math.log1p(1e-7)),
}
LABELS = [
    *["P(A|B) =", "P(Y=1|X=0)=", "P(X>2) ≈", "Answer:", "x ==", "||w|| =", "∂L/∂w =", "R² ="],
    *["w₁ =", r"\hat{y} =", r"\theta_1 \approx", "e =", "pi =", "F1 score =", "σ(1) =", "E[X] ="],
    *["1-p =", "2σ =", "F1 = 2PR/(P+R) =", "=~", "8/11 =", "8/11 = 0.727 =", "F1 = 72.7% ≈"],
]
REFUSALS = {
    "one answer": [
        *["0.5 to 0.6", "0.5, 0.6", "between 1 and 2", "x=0.5 or x=0.6", "x=0.5, y=0.6", "5,"],
        *["x = 0.5 y = 0.6", "0.5 or x = 0.6", "[0,1]", "array([0.5, 0.6])"],
    ],
    "two numbers": ["0.5 0.6", "1 23", "12 345 6", "1234 567", "1 3/2", "0. 5", "1e3.5"],
    "could be a range": ["0.5-0.6", "0.72–0.74", "70-75%", "0.5-0.6 bits", "0.6 – 0.7", "0.7-0.75"],
    "could be a minus sign": ["Ans:-0.5"],
    "Leave out any words": ["about 0.5", "The answer is 0.5"],
    "is not read here": ["np.round(0.5)", "np.tanh(1)", "math.gamma(5)"],
    "Check what": ["Fraction(1)", "np.square 2", "pow(1,2,3)"],
    "inequality": [">0.5", "<1", "≥2", ">=0.5", "x >= 0.5", "x != 3", r"\le 2"],
    "±": ["0.5±0.1", "0.5+-0.1", "0.5 +/- 0.1", "+-0.5", r"\pm 1"],
    "disagree": ["8/11 = 0.5", "8/11 = 0.8", "0.5 = 0.6", "0.5~0.6", "0.8*0.5 = 0.45", "0.6 = 1"],
    "could mean two things": [
        *["1/2π", "6/2(1+2)", "1/2√3", "1/2 (4)", "ln 2/2", "√1/2", "√2π", "1/2%", "e^2π", "3:4"],
        *["1 100/200", "1 1/2^2", "1/2 1/2", "1/2½", "2^3%", "1/2ln2", "log2 4/4"],
    ],
    "Type 1234 or 1.234": ["1,234", "-1,234", "1,234%", "2*1,234"],
    "do not make one number": ["0.5,0.6", "1,23,4", "0.123.456", "1.234,567.8"],
    "power of ten": ["1e", "2.5e", "2 e-3", "2e -3", "1e^-3", "2E^3", "2e(-3)", "2.5×10−3"],
    "base 2, e or 10": ["log28", r"\log 8", "log(8)/log(2)"],
    "finite": ["inf", "-Infinity", "∞", "np.float64(nan)"],
    "not a real number": ["sqrt(-1)", "(-8)^0.5", "(-2)^pi"],
    "divides by zero": ["0/0", "0^-1", "1/(sqrt(2)^2-2)", "log_1(5)"],
    "logarithm": ["ln(-1)", "log2 0"],
    "too large": ["1e400", "1e-400", "10^10^10", "0.5^5000", "9" * 400, "exp(-1000)", "2^2^2^2^2"],
    "too long": ["1" * 501, "1+" * 200 + "1", "0.5" + " " * 1_000_000],
    "levels deep": ["(" * 60 + "1" + ")" * 60, "-" * 99 + "1", "√" * 99 + "1", "1" + "/1" * 99],
    "never closed": ["sqrt(2", "[1+2", "|3"],
    "no partner": ["1)", "(1]"],
    "stops short": ["-", "2^", "8/11 ="],
    "not a number or a function": ["2x", "2x-1", "5k", "1j", "True", "0.5 nats", "tanh(1)"],
    "Recurring": ["0.(3)"],
    "raised dot": ["0·5"],
    "Type an answer": ["   ", "\u200b", "$$"],
}


def flattened(table):
    return [
        pytest.param(typed, expected, id=ascii(typed[:40]))
        for expected, answers in table.items()
        for typed in answers
    ]


@pytest.mark.parametrize(("typed", "value"), flattened(SPELLINGS))
def test_a_spelling_reads_as_exactly_its_value(typed, value):
    assert read_number(typed).value == Fraction(value)


@pytest.mark.parametrize(("typed", "value"), IRRATIONAL.items())
def test_an_irrational_value_is_right_to_many_figures(typed, value):
    assert math.isclose(read_number(typed).value, value, rel_tol=1e-8)


@pytest.mark.parametrize("label", LABELS)
def test_labels_and_working_are_passed_over(label):
    assert read_number(f"{label} 0.73").value == Fraction("0.73")


@pytest.mark.parametrize(
    "chain", ["8/11 = 0.72", "0.940-0.694 = 0.247", "1/3000 = 3.3e-4", "1/3000 = 3.3*10^-4"]
)
def test_a_chain_may_be_rounded_or_cut_short(chain):
    assert read_number(chain).value == read_number(chain.partition("=")[2]).value


@pytest.mark.parametrize(("typed", "cause"), flattened(REFUSALS))
def test_a_refusal_names_its_cause(typed, cause):
    verdict = grade_number(typed, key="0.5", tolerance="0.01")
    assert verdict.status == "invalid"
    assert cause in verdict.message


def test_a_whole_number_part_settles_the_comma():
    assert read_number("25,088", NumberForm(whole=True)).value == 25088
    assert read_number("1,5", NumberForm(whole=True)).value == Fraction(3, 2)


@pytest.mark.parametrize("typed", ["73", "73%", "73 %", "0.73*100%", "1-27%", "73/100 = 73%"])
def test_a_percentage_part_reads_in_percent(typed):
    assert read_number(typed, NumberForm(percent=True, unit="%")).value == 73


def test_a_percentage_part_refuses_a_sum_of_mixed_terms():
    with pytest.raises(Unreadable, match="every term"):
        read_number("100-27%", NumberForm(percent=True))


@pytest.mark.parametrize(
    ("typed", "digit"),
    [
        *((typed, "zero") for typed in ["O.277", "o.5", "0.2O7", "1O", ".O5", "O", "p = O,5"]),
        *((typed, "one") for typed in ["l.5", "0.l2", "I2", "-l0", "2*l.5e3"]),
    ],
)
def test_a_letter_typed_for_a_digit_is_pointed_out(typed, digit):
    with pytest.raises(Unreadable, match=f"should be a {digit}"):
        read_number(typed)


@pytest.mark.parametrize("typed", ["5oz", "5 l", "I think 5", "col2 5", "zero"])
def test_a_word_is_not_taken_for_a_mistyped_digit(typed):
    with pytest.raises(Unreadable, match="not a number or a function"):
        read_number(typed)


def test_a_label_may_look_like_a_mistyped_number():
    assert read_number("l2 penalty = 5").value == 5


@pytest.mark.parametrize("typed", ["5k", "5 M", "2 lakhs", "1.5 million"])
def test_nobody_is_told_to_leave_out_a_multiplier(typed):
    with pytest.raises(Unreadable, match="out in full"):
        read_number(typed)


@pytest.mark.parametrize("typed", ["8/11", "1e-3", "73%", "sqrt(2)", "½", "1/2 = 0.5"])
def test_an_exam_part_wants_a_plain_decimal(typed):
    with pytest.raises(Unreadable, match="plain decimal"):
        read_number(typed, NumberForm(plain=True))


@pytest.mark.parametrize("typed", ["-0.5", "−.5", " -0,50 "])
def test_an_exam_part_takes_any_spelling_of_a_decimal(typed):
    assert read_number(typed, NumberForm(plain=True)).value == Fraction(-1, 2)


def test_only_an_ordinary_decimal_goes_without_a_preview():
    plain = [read_number(typed).is_plain for typed in ["0.5", " -12 ", "0,5", "1/2", "1 000"]]
    assert plain == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("F1 = 8/11", r"\frac{8}{11}"),
        ("3+5/11", r"3 + \frac{5}{11}"),
        ("1 1/2", r"1\tfrac{1}{2}"),
        ("1.234,5", "1234.5"),
        ("2.5e-3", r"2.5 \times 10^{-3}"),
        ("(-2)^2", r"\left(-2\right)^{2}"),
        ("1-(2-3)", r"1 - \left(2 - 3\right)"),
        ("log2 8", r"\log_{2}\left(8\right)"),
    ],
)
def test_the_preview_shows_the_structure_that_was_read(typed, latex):
    assert read_number(typed).latex == latex


@pytest.mark.parametrize(("key", "tolerance"), [("abc", "0.1"), ("1", "-0.1")])
def test_a_bad_key_or_tolerance_is_the_callers_error(key, tolerance):
    with pytest.raises(ValueError, match=r"abc|negative"):
        grade_number("1", key=key, tolerance=tolerance)
