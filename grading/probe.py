"""The value of a formula at one point, to any number of digits, within a budget of work."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal, DecimalException, localcontext
from functools import lru_cache

from grading.limits import Unreadable
from grading.points import Point
from grading.reader.counting import COUNTS
from grading.reader.tree import Node, is_integer, unsigned

_MAX_POWER_OF_TEN = 1000
_PI = Decimal("3.14159265358979323846264338327950288419716939937510582097494459230781640628620899")
_ONE = Decimal(1)

# Work is counted in steps of about a microsecond, not timed, so that a verdict is repeatable.
_BUDGET = 60_000
_SERIES_COST = {"exp": 15, "e": 15, "tanh": 20, "ln": 40, "log": 80, "^": 80, "root": 80, "sqrt": 5}
_SERIES_COST |= {"sin": 40, "cos": 40, "tan": 80} | dict.fromkeys(COUNTS, 20)


def is_costly(node: Node) -> bool:
    """Whether the step may need a series, rather than a few multiplications."""
    if node.kind == "^":
        return not is_integer(unsigned(node.args[1]))
    return node.kind in _SERIES_COST and node.kind != "e"


class OverBudget(Exception):
    pass


class Budget:
    def __init__(self) -> None:
        self.left = float(_BUDGET)

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudget


class Probe:
    """Evaluates formulas at a point, noting the powers of ten that their steps reach."""

    def __init__(self, point: Point, digits: int, budget: Budget) -> None:
        self.point = point
        self.context = Context(prec=digits, Emax=_MAX_POWER_OF_TEN, Emin=-_MAX_POWER_OF_TEN)
        self.budget = budget
        self.weight = (digits / 30) ** 2
        self.smallest = self.largest = 0

    @property
    def span(self) -> int:
        return self.largest - self.smallest

    def value(self, tree: Node) -> Decimal | None:
        """None where the formula is undefined, or out of all range."""
        try:
            return self._value(tree)
        except (DecimalException, Unreadable):
            return None

    def _value(self, node: Node) -> Decimal:
        kind, args = node.kind, node.args
        if kind == "symbol":
            value = self.point[node.text]
        elif kind in ("number", "mixed"):
            value = self.context.divide(*node.value.as_integer_ratio())
        else:
            if kind == "^" and args[0].kind == "e":
                kind, args = "exp", args[1:]
            values = list(map(self._value, args))
            is_series = kind != "^" or values[1] != values[1].to_integral_value()
            cost = _SERIES_COST.get(kind, 0.02) if is_series else 0.2
            self.budget.spend(4 + cost * self.weight)
            value = _OPERATIONS[kind](self.context, *values)
        power = value.adjusted() if value else 0
        if not value.is_finite() or power < -_MAX_POWER_OF_TEN:
            raise DecimalException
        if power < self.smallest:
            self.smallest = power
        elif power > self.largest:
            self.largest = power
        return value


def _not_underflowed(value: Decimal) -> Decimal:
    if not value:
        raise DecimalException
    return value


def _power(context: Context, base: Decimal, exponent: Decimal) -> Decimal:
    if exponent.adjusted() > 6:  # slow to work out, and out of range unless the base is 1
        raise DecimalException
    if base > 0 and exponent != exponent.to_integral_value():
        value = context.exp(context.multiply(exponent, _ln_of_base(base, context.prec)))
    else:
        value = context.power(base, exponent)
    return _not_underflowed(value) if base else value


@lru_cache(maxsize=32)
def _ln_of_base(base: Decimal, digits: int) -> Decimal:
    """Most of the cost of 2^K, and the same at every point."""
    return Context(prec=digits + 4).ln(base)


def _root(context: Context, value: Decimal, degree: Decimal) -> Decimal:
    is_odd = context.remainder(degree, 2) == 1
    root = _power(context, value.copy_abs() if is_odd else value, context.divide(1, degree))
    return root.copy_sign(value)


def _tanh(context: Context, value: Decimal) -> Decimal:
    growth = context.exp(context.multiply(2, value))
    return context.divide(context.subtract(growth, 1), context.add(growth, 1))


def _wave(context: Context, angle: Decimal, power: int) -> Decimal:
    """The Taylor series of the sine, which starts at the first power, or of the cosine."""
    if angle.adjusted() > 6:
        raise DecimalException
    with localcontext(context, prec=context.prec + 10):
        angle = angle.remainder_near(2 * _PI)
        total, term = Decimal(0), angle if power else _ONE
        while total + term != total:
            total += term
            term *= -angle * angle / ((power + 1) * (power + 2))
            power += 2
    return context.plus(total)


def _count(function: Callable[..., int]) -> Callable[..., Decimal]:
    return lambda context, *values: context.create_decimal(function(*values))


def _rounded(rounding: str) -> Callable[[Context, Decimal], Decimal]:
    def to_integer(context: Context, value: Decimal) -> Decimal:
        # 3 * (1/3) is a hair under 1, and must not be floored to 0.
        return Context(prec=context.prec - 5).plus(value).to_integral_value(rounding)

    return to_integer


_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    "e": lambda context: context.exp(_ONE),
    "pi": lambda context: context.plus(_PI),
    "+": Context.add,
    "-": Context.subtract,
    "*": Context.multiply,
    "/": Context.divide,
    "^": _power,
    "negate": Context.minus,
    "percent": lambda context, value: context.divide(value, 100),
    "sqrt": Context.sqrt,
    "root": _root,
    "exp": lambda context, value: _not_underflowed(context.exp(value)),
    "ln": Context.ln,
    "log": lambda context, value, base: context.divide(context.ln(value), context.ln(base)),
    "abs": Context.abs,
    "tanh": _tanh,
    "max": lambda _, *values: max(values),
    "min": lambda _, *values: min(values),
    "floor": _rounded(ROUND_FLOOR),
    "ceil": _rounded(ROUND_CEILING),
    "degrees": lambda context, angle: context.divide(context.multiply(angle, _PI), 180),
    "sin": lambda context, angle: _wave(context, angle, 1),
    "cos": lambda context, angle: _wave(context, angle, 0),
    "tan": lambda context, x: context.divide(_wave(context, x, 1), _wave(context, x, 0)),
    **{name: _count(function) for name, function in COUNTS.items()},
}
