import pytest

from quizbank.engine import TemplateError, decode, load_template
from tests.engine.writing import load_faults, one_part, source, template, variant

PART = one_part("answer: 1\ndecimals: 0")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    text = source(PART + "question: |\n  A naïve café – 2 × 3.\n  Second line.")
    assert decode(text.replace("\n", ending).encode(encoding)) == text


def test_text_pasted_with_a_bom_and_crlf_loads():
    assert load_template("\ufeff" + source(PART).replace("\n", "\r\n")).id == "sample"


@pytest.mark.parametrize("data", [bytes(range(256)) * 4, b"x" * 400_001])
def test_a_binary_or_huge_file_is_refused(data):
    with pytest.raises(TemplateError):
        load_template(decode(data))


def test_values_are_never_reinterpreted():
    assert template(PART + "tags: [no, 010]").tags == ("no", "010")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        ("# only a comment\n", 1, "empty"),
        ("just words", 1, "`key: value` lines"),
        ("a: 1\nb: &x 2\nc: *x\n", 3, "aliases"),
        ("a: 1\nb: !!python/object/apply:os.getcwd []\n", 2, "tags"),
        ("id: a\ntitle: b\nid: c\n", 3, "already given on line 1"),
        ("id: a\n---\nid: b\n", 2, "one question"),
        ("id: a\nanswer: Note: this\n", 2, "single quotes"),
        ("id: a\nquestion: {{ x }}\n", 2, "single quotes"),
        ("id: a\nquestion: {{ x }} emails\n", 2, "single quotes"),
        ("id: a\nquestion: 'never closed\ntitle: b\n", 2, "never closed"),
        ("variables:\n\tx: 1\n", 2, "not tabs"),
        ("id: a\ntitle:\xa0b\n", 2, "no-break space"),
        ("variables:\n\xa0\xa0x: 1\n", 2, "no-break space"),
        ("```yaml\nid: a\n```\n", 1, "backticks"),
        ("variables:\n  x: [w[0], 1]\n", 2, "needs quotes"),
        ("id: a\ntitle: b\x00\n", 2, "U+0000"),
        ('id: a\ntitle: "b\\0"\n', 2, "U+0000"),
        ("id: a\ntitle: \ud800\n", 2, "U+D800"),
        ("id: a\nb: " + "[" * 40_000, 2, "nested more than 12"),
        ("a:\n" + "- x\n" * 6_000, 4999, "at most 5,000"),
        ("a: " + "x" * 100_000, 1, "at most 100,000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_yaml_is_refused_at_its_line(text, line, words):
    assert any(fault.line == line and words in fault.message for fault in load_faults(text))


@pytest.mark.parametrize(
    "command", ["beta", "theta", "nu", "nabla", "alpha", "frac", "rho", "Lambda", "sigma", "xi"]
)
def test_latex_in_double_quotes_is_caught(command):
    text = source(f'# é ∑ 𝑥\nquestion: "Find $\\{command}$."\n{PART}')
    assert any(fault.line == 2 and "single quotes" in fault.message for fault in load_faults(text))


def test_proper_escapes_in_double_quotes_are_kept():
    loaded = template('question: "Find $\\\\beta$.\\nnow \\u00e9"\n' + PART)
    assert loaded.question.source == "Find $\\beta$.\nnow é"


def test_a_variable_may_be_a_yaml_list():
    values = variant(
        "# é ∑ 𝑥\n"
        + PART
        + "variables:\n  a: 2\n  inline: [a, [max(a, 5)]]\n  words: ['spam', \"ham\"]\n"
        + "  dashed:\n    - inline[1][0]\n    - - a + 1\n"
    ).values
    assert values == {"a": 2, "inline": [2, [5]], "words": ["spam", "ham"], "dashed": [5, [3]]}


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("[é, x[0], y]", "of its own needs quotes"),
        ("[sum([1, 2]), y]", "of its own needs quotes"),
        ("[[1, 2] + x, y]", "of its own needs quotes"),
        ("[a,\n  x[0]]", "of its own needs quotes"),
        ("[a, b", "is not closed"),
        ("[[1, 2], [3, 4]", "is not closed"),
    ],
)
@pytest.mark.parametrize("rest", ["", "\n", "\ntitle: T\n"])
def test_brackets_within_a_list_are_not_called_unclosed(written, advice, rest):
    with pytest.raises(TemplateError, match=advice):
        load_template(f"id: sample\ntags: {written}{rest}")
