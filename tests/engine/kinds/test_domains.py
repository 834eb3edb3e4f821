from math import inf

import pytest

from quizbank.engine.kinds.domains import implied_domain


@pytest.mark.parametrize(
    ("answer", "domain"),
    [
        ("posterior(priors, [max(a, b), c])[k - 1]", (0, 1)),
        ("entropy(counts)", (0, inf)),
        ("gini(parent) - gini(child)", (-inf, inf)),
        ("100 * recall(tp=a, fn=b)", (-inf, inf)),
        ("logit(p)", (-inf, inf)),
    ],
)
def test_only_a_lone_call_of_a_bounded_function_implies_a_domain(answer, domain):
    assert implied_domain(answer) == domain
