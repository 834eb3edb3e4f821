import random

import numpy as np

from quizbank.engine.expressions import Drawing, Expression, Run


def evaluate(source, **scope):
    return Expression(source, scope).evaluate(scope, Run())


def plain(value):
    """Arrays as lists, so that results compare with `==`."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, list) else value


def draws(source, count=300):
    expression = Expression(source, [], may_sample=True)
    rng = random.Random(1)
    return [plain(expression.evaluate({}, Run(Drawing(rng)))) for _ in range(count)]
