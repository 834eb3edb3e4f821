"""A newcomer's first slips get advice that fits."""

import pytest

from quizbank.engine import TemplateError, load_template
from tests.support.bank import PRODUCT


@pytest.mark.parametrize(
    ("written", "slip", "advice"),
    [
        ("integer(11, 49)", "random(11, 49)", "`integer(2, 9)`"),
        ("a * b", "ab", "`a * b`"),
        ("topic: gini", "topic: gini\ntags: [Gini Impurity]", "`gini-impurity`"),
    ],
)
def test_the_message_says_what_to_write(written, slip, advice):
    with pytest.raises(TemplateError) as refusal:
        load_template(PRODUCT.replace(written, slip))
    assert advice in refusal.value.faults[0].message
