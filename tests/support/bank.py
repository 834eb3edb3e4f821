"""Small templates whose keys a test can work out for itself, and a way to answer them."""

import pytest
from django.conf import settings

from quizbank.answers.models import ServedVariant
from quizbank.bank.built_in import load_built_in_bank, load_topics
from quizbank.bank.models import Topic
from quizbank.bank.versions import publish

PRODUCT = """\
id: product
title: A product
topic: gini
difficulty: 1
variables:
  a: integer(101, 199)
  b: integer(11, 49)
question: Take {{ a }} and {{ b }}.
parts:
  - name: product
    ask: What is their product?
    answer: a * b
    decimals: 0
    mistakes:
      - name: added
        value: a + b
        feedback: You added them.
hints:
  - Multiply.
  - Long multiplication works.
solution: Multiplying gives {{ product }}.
"""

STEPPED = PRODUCT.replace(
    "hints:",
    """\
    steps:
      - name: hundreds
        ask: What is a hundred times {{ b }}?
        answer: 100 * b
        decimals: 0
      - name: rest
        ask: What is the rest times {{ b }}?
        answer: (a - 100) * b
        decimals: 0
hints:""",
)

CHAIN = """\
id: chain
title: A sum, tripled
topic: entropy
variables:
  a: integer(1001, 1999)
  b: integer(11, 49)
question: Take {{ a }} and {{ b }}.
parts:
  - name: total
    ask: What is their sum?
    answer: a + b
    decimals: 0
  - name: triple
    ask: What is three times their sum?
    answer: 3 * total
    decimals: 0
solution: The sum is {{ total }}, and three times that is {{ triple }}.
"""

PICK = """\
id: pick
title: The even number
topic: f1
variables:
  n: integer(10, 99)
question: One of these is even.
parts:
  - name: even
    kind: choice
    ask: Which?
    options:
      - text: '{{ 2 * n }}'
        correct: true
        feedback: It halves exactly.
      - text: '{{ 2 * n + 1 }}'
        feedback: One is left over.
      - text: '{{ 2 * n + 3 }}'
        feedback: One is left over.
      - text: '{{ 2 * n + 5 }}'
        feedback: One is left over.
solution: Look at the last digit.
"""


_topic_rows = []


@pytest.fixture
def topics(db):
    """The files are read once, since that takes longer than many a test."""
    if _topic_rows:
        Topic.objects.bulk_create(Topic(**row) for row in _topic_rows)
    else:
        load_topics(settings.FIXTURES_DIR)
        fields = [field.name for field in Topic._meta.fields if field.name != "id"]
        _topic_rows.extend(Topic.objects.values(*fields))


@pytest.fixture
def small_bank(topics):
    """The three templates above as built-in ones, by id."""
    templates = [publish(source, owner=None).template for source in (PRODUCT, CHAIN, PICK)]
    return {template.slug: template for template in templates}


@pytest.fixture
def whole_bank(db):
    load_built_in_bank(settings.FIXTURES_DIR)


class Practising:
    """A practice question, driven through the real views by a signed-in client."""

    def __init__(self, client, template):
        self.client = client
        self.url = client.post("/practice/next", {"template": template.pk}).url
        self.id = int(self.url.split("/")[-2])
        self.values = self.served.reopen().values

    @property
    def served(self):
        return ServedVariant.objects.get(pk=self.id)

    def page(self):
        return self.client.get(self.url).text

    def send(self, **form):
        return self.client.post(self.url, form).text

    def answer(self, **typed):
        return self.send(**{f"part-{name}": text for name, text in typed.items()})
