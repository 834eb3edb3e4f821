import pytest
from django.db.models import Model

from quizbank.accounts.models import User


@pytest.mark.parametrize("only", [(), ("email",)])
def test_a_row_loads_as_django_would_load_it(student, monkeypatch, only):
    def loaded():
        row = (User.objects.only(*only) if only else User.objects).get(pk=student.pk)
        return vars(row) | {"_state": vars(row._state)}, row.name

    quick = loaded()
    monkeypatch.setattr(User, "from_db", classmethod(Model.from_db.__func__))
    assert quick == loaded()
