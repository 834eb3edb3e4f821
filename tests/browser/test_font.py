from quizbank import engine


def test_the_bank_never_needs_the_whole_maths_font(settings, db, visit):
    """It is 400 KB, and the subset is 30."""
    pieces = []
    for path in settings.FIXTURES_DIR.glob("questions/*/*.yaml"):
        variant = engine.draw(engine.load_template(path.read_text("utf-8")), 1)
        pieces += [variant.question(), variant.solution()]
        pieces += [part.ask + "".join(o.text for o in part.options) for part in variant.parts]
    page = visit("/help/typing-answers/")
    fonts = page.evaluate(
        """async (html) => {
          document.querySelector("main").innerHTML = html;
          document.body.getBoundingClientRect();
          await document.fonts.ready;
          return [...document.fonts].map((font) => `${font.family} ${font.status}`);
        }""",
        "".join(pieces),
    )
    assert fonts == ["STIX Common loaded", "STIX Whole unloaded"]
