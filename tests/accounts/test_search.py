import unicodedata

import pytest

from quizbank.accounts.models import User

NAMES = [
    "José Müller",
    unicodedata.normalize("NFD", "Zoë Nguyễn"),
    "Søren Groß",
    "Seán O’Neill",
    "Ольга Łącka",
    "आशा राव",
    "A.B [x]^\\",
]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("MÜLLER", [0]),
        ("jose muller", [0]),
        ("Muller, Jose", [0]),
        ("zoe NGUYEN", [1]),
        ("Nguyễn", [1]),
        ("soren gross", [2]),
        ("GROß", [2]),
        ("o'neill", [3]),
        ("ОЛЬГА lacka", [4]),
        ("राव", [5]),
        ("[x]^\\", [6]),
        ("P3@EXAMPLE", [3]),
        ("jose nguyen", []),
        ("j.s", []),
        ("%", []),
        ("(", []),
    ],
)
def test_a_search_ignores_case_and_accents_and_nothing_else(db, search, found):
    User.objects.bulk_create(
        User(name=name, email=f"p{n}@example.org") for n, name in enumerate(NAMES)
    )
    assert [user.name for user in User.objects.matching(search)] == [NAMES[n] for n in found]
