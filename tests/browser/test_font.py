import re

from quizbank import engine
from quizbank.engine.text.maths import mathml

TOKEN = re.compile(r"<m(?:[inos]|text)\b[^>]*>[^<]*</m\w+>")


def test_the_maths_subset_covers_the_bank_and_sets_roots_and_primes_well(settings, db, visit):
    """The whole font is 400 KB, and the subset is 30."""
    pieces = []
    for path in settings.FIXTURES_DIR.glob("questions/*/*.yaml"):
        variant = engine.draw(engine.load_template(path.read_text("utf-8")), 1)
        pieces += [variant.question(), variant.solution()]
        pieces += [part.ask + "".join(o.text for o in part.options) for part in variant.parts]
    tokens = set(TOKEN.findall("".join(pieces)))  # each once, which is quicker to lay out
    assert "<mi>σ</mi>" in tokens
    page = visit("/help/")
    fonts = page.evaluate(
        """async (html) => {
          document.querySelector("main").innerHTML = html;
          document.body.getBoundingClientRect();
          await document.fonts.ready;
          return [...document.fonts].map((font) => `${font.family} ${font.status}`);
        }""",
        "".join(f"<math>{token}</math>" for token in sorted(tokens)),
    )
    assert fonts == ["STIX Common loaded", "STIX Whole unloaded"]

    # In ems. Left as packaged, the font gives the root sign 1.2 and the prime 0.2.
    root_sign, prime = page.evaluate(
        """(html) => {
          document.querySelector("main").innerHTML = html;
          document.querySelector("math").style.fontSize = "100px";
          const box = (tag) => document.querySelector(tag).getBoundingClientRect();
          return [(box("msqrt").width - box("mn").width) / 100, box("mo").height / 100];
        }""",
        "<math><msqrt><mn>2</mn></msqrt><msup><mi>f</mi><mo>′</mo></msup></math>",
    )
    assert 0.75 < root_sign < 0.9
    assert 0.3 < prime < 0.4


def test_an_overline_spans_all_that_it_negates(db, visit):
    line, terms, drawn = visit("/help/").evaluate(
        """(html) => {
          document.querySelector("main").innerHTML = html;
          const over = document.querySelector("mover");
          const widths = [over, over.firstChild].map((each) => each.getBoundingClientRect().width);
          return [...widths, getComputedStyle(over).borderTopWidth];
        }""",
        mathml(r"\overline{A + B + C}"),
    )
    assert (line >= terms > 40, drawn) == (True, "1px")
