import re

import pytest

from grading import NumberForm, Unreadable, read_number, read_vector

TWO = {
    "min": ["2 minutes", "2mins", "2 Min.", "2 (min)", "t = 4/2 min = 2 minute", r"2\text{ min}"],
    "hours": ["2 hrs", "2h", "2 HR", "time (h) = 2 hour"],
    "s": ["2 sec", "2s", "2 seconds"],
    "m": ["2m", "2 metres", "2 meter"],
    "Kilograms": ["2 kg", "2 Kgs"],
    "cm": ["2 centimetres"],
    "degrees": ["2°", "2 deg", r"2^\circ", r"$2^{\circ}$"],
    "°C": ["2 °C", "2℃", "2 degrees", "2 degrees Celsius"],
    "rupees": ["₹2", "Rs. 2", "Rs.2", "rs 2/-", "2 INR", "cost = ₹ 2", "₹.5*4"],
    "nats": ["2 nats", "2 Nat"],
    "m²": ["2 m^2", "2 m²", "2 sq m"],
    "km/h": ["2 km/h", "2 kmph"],
    "per day": ["2/day", "2 per day"],
    "parameters": ["2 params", "2 free parameters", "No. of parameters = 2"],
    "probabilities": ["2 probability", "2 Probabilities"],
    "class": ["2 classes"],
    "kWh": ["2 kWh"],
    "percentage points": ["2 points", "2%", "11% - 9%", "2 percent", "2% points"],
    "%": ["2%", "11% - 9%"],
}
OTHER = {
    "min": ["2 hours", "2 s", "2 m", "1 h 30 min", "2 min 30 s", "2 bits", "2%", "2 furlongs"],
    "m": ["2 M", "2 ms", "2 mm", "2 km", "2 min", "2 m^2", "2 m/s", "2k m"],
    "s": ["2 ms", "2 m/s", "2 S"],
    "hours": ["2 km/h", "2 per hour"],
    "mg": ["2 Mg"],
    "C": ["2 degrees"],
    "radians": ["2°"],
    "rupees": ["$2", "2k", "₹2 lakh", "2 thousand rupees", "2L"],
    "dollars": ["Rs 2"],
    "bytes": ["8 bits"],
    "points": ["2%", "2 pp"],
    "parameters": ["2K", "2K parameters", "2n"],
    "Mbps": ["2 MBps"],
}


def cases(table):
    return [(unit, typed) for unit, answers in table.items() for typed in answers]


@pytest.mark.parametrize(("unit", "typed"), cases(TWO))
def test_the_parts_own_unit_is_read_in_its_usual_spellings(unit, typed):
    assert read_number(typed, NumberForm(unit=unit)).value == 2


@pytest.mark.parametrize(("unit", "typed"), cases(OTHER))
def test_another_unit_or_a_multiplier_is_refused_with_the_unit_that_is_wanted(unit, typed):
    with pytest.raises(Unreadable, match=re.escape(f"unit is “{unit}”")):
        read_number(typed, NumberForm(unit=unit))


@pytest.mark.parametrize(
    "typed", ["min", "2 * min", "40-45 min", "2 min or 3 min", "2 hours = 120 min", "2 min 3"]
)
def test_a_unit_does_not_make_a_doubtful_answer_readable(typed):
    with pytest.raises(Unreadable):
        read_number(typed, NumberForm(unit="min"))


def test_money_keeps_its_sign():
    for typed in ("-₹2", "₹-2", "Rs. -2"):
        assert read_number(typed, NumberForm(unit="₹")).value == -2


def test_an_exam_part_takes_its_unit_too():
    assert read_number("4 minutes", NumberForm(plain=True, unit="min")).value == 4


@pytest.mark.parametrize(
    "typed",
    [
        "36 min, 52 min",
        "36 mins 52 mins",
        "36min., 52min.",
        "[36 minutes; 52 minutes]",
        "(36, 52) min",
        "36 min and 52 min",
        "B = 52 min, A = 36 min",
        "A=36 min B=52 min",
    ],
)
def test_the_unit_may_follow_each_entry(typed):
    assert sum(read_vector(typed, NumberForm(unit="minutes"), "AB").rows, ()) == (36, 52)


@pytest.mark.parametrize("typed", ["36 min, 52 s", "36 h 52 h", "(36, 52) hours", "36k, 52k"])
def test_another_unit_in_a_vector_is_refused(typed):
    with pytest.raises(Unreadable, match="unit is “min”"):
        read_vector(typed, NumberForm(unit="min"))


@pytest.mark.parametrize("typed", ["h=2 m=3", "h = 2 m = 3", "m = 3 m, h = 2 m"])
def test_an_entrys_name_is_not_dropped_as_a_unit(typed):
    assert read_vector(typed, NumberForm(unit="m"), "hm").rows == ((2, 3),)
