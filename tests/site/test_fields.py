import json

from hypothesis import example, given
from hypothesis import strategies as st

from quizbank.site.fields import QuickJSONField

LEAVES = st.none() | st.booleans() | st.integers() | st.text()
LEAVES |= st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.recursive(LEAVES, lambda some: st.lists(some) | st.dictionaries(st.text(), some))


@given(VALUES)
@example([10**99, 2.0, 5e-324, 0.1 + 0.2, 1e22, '\\"😀'])
def test_quick_json_reads_and_writes_what_the_standard_library_does(value):
    field = QuickJSONField()
    assert repr(json.loads(json.dumps(value, cls=field.encoder))) == repr(value)
    assert repr(json.loads(json.dumps(value), cls=field.decoder)) == repr(value)
