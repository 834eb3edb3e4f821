"""The parts of the quiz page that need no page, run in the browser."""

import math

import pytest

SUMS = {
    "2 + 3 * 4 =": 14,
    "( 2 + 3 ) * 4 =": 20,
    "2 ( 3 + 4 =": 14,
    "8 - 3 - 2 =": 3,
    "8 / 4 / 2 =": 1,
    "2 * 3 ^ 2 + 1 =": 19,
    "2 * - 3 =": -6,
    "2 ^ - 1 =": 0.5,
    "2 * - ( 3 + 4 ) =": -14,
    "1 / ( 1 + e ^ - ( 1 + 1 ) ) =": 1 / (1 + math.exp(-2)),
    "2 * - pi =": -2 * math.pi,
    "2 MS C e ^ - MR =": math.exp(-2),
    "- ( 3 + 4 ) =": -7,
    "5 - - 3 =": 8,
    "( 1 + 2 ) ( 3 + 4 ) =": 21,
    "3 sqr ( 1 + 1 ) =": 18,
    "2 + 3 = ( 1 + 1 ) =": 2,
    "5 MS ( 1 + 1 ) =": 2,
    "1 / 0 = ( 1 + 1 ) =": 2,
    "Backspace ( 1 + 1 ) =": 2,
    "1 / 0 = Backspace ( 1 + 1 ) =": 2,
    "2 + 3 = Backspace ( 1 + 1 ) =": 2,
    "2 + 6 = log2 ( 1 + 1 ) =": 2,
    "2 + 3 = sign ( 1 + 1 ) =": 2,
    "pi ( 1 + 1 ) =": 2 * math.pi,
    "1 mod . 1 =": 0,
    "2 + * 3 =": 6,
    "2 + 3 = * 2 =": 10,
    "2 + 3 = 7": 7,
    "0 . 1 + . 2 - . 3 =": 0,
    "1 . . 5 0 Backspace Backspace 2": 1.2,
    "1 . 5 E 3 sign =": 0.0015,
    "9 sign abs sqrt": 3,
    "1 + 4 sqr =": 17,
    "8 sign root 3 =": -2,
    "8 1 logbase 3 =": 4,
    "1 7 mod 5 =": 2,
    "5 fact": 120,
    "2 0 0 * 5 % =": 10,
    "3 0 sin": 0.5,
    "1 8 0 sin": 0,
    "1 atan": 45,
    "angle pi cos": -1,
    "angle 1 sin": math.sin(1),
    "2 hyp tan": math.tanh(2),
    "2 hyp acos": math.acosh(2),
    "2 sign exp + 1 = recip": 1 / (1 + math.exp(-2)),
    ". 2 5 * . 2 5 log2 + . 7 5 * . 7 5 log2 = sign": 2 - 0.75 * math.log2(3),
    "e ln + 3 exp10 log =": 4,
    "5 MS 2 M+ 1 M- C MR": 6,
    "1 / 0 = 4 + 1 =": 5,
}
ERRORS = ["1 / 0 =", "1 / 0 +", "4 sign sqrt", "0 ln", "9 0 tan", "2 asin", ". 5 fact"]


def test_the_calculator(visit, student):
    displays = visit("/quizzes/", student).evaluate(
        """async (sums) => {
            const { Calculator } = await import("/static/js/quiz/calculator.js");
            return Object.fromEntries(sums.map((keys) => {
                const calculator = new Calculator();
                for (const key of keys.split(" ")) calculator.press(key);
                return [keys, calculator.display];
            }));
        }""",
        [*SUMS, *ERRORS],
    )
    assert {displays[keys] for keys in ERRORS} == {"Math error"}
    assert {keys: float(displays[keys]) for keys in SUMS} == pytest.approx(SUMS, rel=1e-12, abs=0)
