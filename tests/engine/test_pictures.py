import base64
import io
from xml.etree import ElementTree

import pytest
from PIL import Image, PngImagePlugin

from quizbank.engine import draw, load_template
from quizbank.engine.files import load_file
from quizbank.engine.pictures.cleaning import MAX_BYTES, clean
from quizbank.engine.pictures.svg import UnfitPicture
from tests.engine.test_as_teachers_type import asking
from tests.support.pictures import picture_file


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(ending):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x013B] = 6, "Secret Artist"
    notes.add_text("Author", "Secret Author")
    file = picture_file(f"a.{ending}", exif=exif, pnginfo=notes, comment="Secret", xmp=b"Secret")
    data = file.read() + b"Secret tail"
    cleaned = clean(data)
    assert cleaned.ending == ending
    assert b"Secret" not in cleaned
    assert Image.open(io.BytesIO(cleaned)).size == (4, 8)


def test_a_large_picture_is_scaled_down():
    cleaned = clean(picture_file(size=(3200, 100)).read())
    assert Image.open(io.BytesIO(cleaned)).size == (1600, 50)


def svg(inside, root=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {root}>{inside}</svg>".encode()


def too_many_pixels():
    file = io.BytesIO()
    Image.new("1", (6000, 5000)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "not a PNG"),
        (lambda: picture_file("a.gif").read(), "not a PNG"),
        (lambda: picture_file(size=(90, 90)).read()[:70], "damaged"),
        (lambda: b"0" * (MAX_BYTES + 1), "8 MB"),
        (too_many_pixels, "25 million pixels"),
        (lambda: b"<html></html>", "not an SVG"),
        (lambda: b'<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "cannot be read"),
        (lambda: svg("<g>" * 70 + "</g>" * 70), "nested"),
        (lambda: svg("<g/>" * 300_000), "1 MB"),
    ],
)
def test_what_is_no_usable_picture_is_refused_with_the_cause(make, words):
    with pytest.raises(UnfitPicture, match=words):
        clean(make())


def test_an_svg_keeps_only_what_draws():
    inner = base64.b64encode(picture_file().read()).decode()
    cleaned = clean(
        svg(
            '<script>BAD()</script><metadata>BAD</metadata><style>@import "BAD";a{fill:red}</style>'
            '<a x:href="javascript:BAD()"><rect id="r" width="3" onclick="BAD()" '
            ' fill="url(BAD)"/></a>'
            '<foreignObject>BAD</foreignObject><set attributeName="href" to="BAD"/>'
            '<use x:href="#r"/>'
            f'<image href="BAD.png"/><image x:href="data:image/png;base64,{inner}"/>'
            "<text>1 &lt; 2</text>",
            'onload="BAD()" viewBox="0 0 9 9"',
        )
    )
    assert b"BAD" not in cleaned
    root = ElementTree.fromstring(cleaned)
    drawn = {each.tag.partition("}")[2]: each for each in root.iter()}
    assert root.get("viewBox") == "0 0 9 9"
    assert drawn["rect"].attrib == {"id": "r", "width": "3"}
    assert (drawn["use"].get("href"), drawn["text"].text) == ("#r", "1 < 2")
    assert drawn["style"].text == "a{fill:red}"
    assert drawn["image"].get("href").startswith("data:image/png;base64,")


def test_only_a_stored_picture_is_shown_and_its_description_stays_text():
    name = "split-0123456789abcdef0123.png"
    text = f'![A "split" <b>]({name}) ![Far](https://example.org/a.png) `![Code](a.png)`'
    template = load_template(asking(text))
    html = draw(template, 0).question()
    assert f'<img src="/pictures/{name}" alt="A &quot;split&quot; &lt;b&gt;" />' in html
    assert html.count("<img") == 1
    assert [each.name for each in template.pictures] == [name, "https://example.org/a.png"]


def test_a_file_needs_its_picture_in_its_own_folder(tmp_path):
    (tmp_path / "outside.png").write_bytes(picture_file().read())
    (folder := tmp_path / "bank").mkdir()
    (folder / "here.png").write_bytes(picture_file().read())
    (folder / "text.png").write_text("no picture")
    shown = "\n".join(f"![A]({name}.png)" for name in ("here", "gone", "../outside", "text"))
    (folder / "a.yaml").write_text(asking(shown))
    assert [fault.line for fault in load_file(folder / "a.yaml").slips] == [11, 12, 13]
