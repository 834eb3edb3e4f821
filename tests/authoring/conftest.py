import functools

import pytest

from quizbank import engine
from quizbank.bank.drafts import create_draft
from quizbank.bank.versions import publish
from quizbank.courses.models import Membership
from tests.support.bank import PRODUCT
from tests.support.cast import signed_in


@pytest.fixture(autouse=True)
def _fewer_draws(request, monkeypatch):
    """The real check on 60 draws, except for tests that ask for `full_check`."""
    if "full_check" not in request.fixturenames:
        quick = functools.partial(engine.check_template, draws=60)
        monkeypatch.setattr(engine, "check_template", quick)


@pytest.fixture
def full_check():
    pass


@pytest.fixture
def author(topics, instructor):
    """The instructor's browser."""
    return signed_in(instructor)


@pytest.fixture
def co_teacher(course, colleague):
    Membership.objects.create(course=course, user=colleague, role="instructor")
    return colleague


@pytest.fixture
def template(topics, instructor):
    return publish(PRODUCT, owner=instructor).template


@pytest.fixture
def draft(topics, instructor):
    return create_draft(instructor, PRODUCT)
