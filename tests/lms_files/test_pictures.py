import base64
import io

from PIL import Image

from quizbank.bank import pictures
from quizbank.bank.models import Draft
from quizbank.engine.pictures.references import references
from quizbank.lms_files.incoming.files import read_moodle
from quizbank.lms_files.incoming.storing import store
from tests.lms_files.files import HEADING, WORDS, answer, exported, imported, selection_of, unzipped
from tests.support.cast import signed_in
from tests.support.pictures import picture_file


def encoded(colour, name="a.png"):
    return base64.b64encode(picture_file(name, colour=colour).read()).decode()


def colours_in(source, data_of):
    images = (Image.open(io.BytesIO(data_of(each.name))) for each in references(source))
    return [image.convert("RGB").getpixel((0, 0)) for image in images]


def option(colour, percent):
    return (
        f'<answer fraction="{percent}"><text><![CDATA[<img src="@@PLUGINFILE@@/my%20plot.png?t=1" '
        f'alt="In {colour}">]]></text><file name="my plot.png">{encoded(colour)}</file></answer>'
    )


def test_each_text_gets_its_own_picture_and_its_author_can_see_them(instructor, topics):
    text = f'Which? <img src="data:image/gif;base64,{encoded("lime", "a.gif")}" alt="A [b] $c">'
    reading = imported(option("red", 100) + option("blue", 0), "multichoice", text)
    assert (reading.converted[0].losses, reading.converted[0].faults) == ((), ())
    store(reading, instructor)
    source = Draft.objects.get().source
    shown = colours_in(source, lambda name: pictures.named([name])[name].data)
    assert shown == [(0, 255, 0), (255, 0, 0), (0, 0, 255)]
    assert [each.alt for each in references(source)] == ["A b c", "In red", "In blue"]
    assert signed_in(instructor).get(f"/pictures/{references(source)[0].name}").status_code == 200


def test_a_picture_that_is_elsewhere_damaged_or_undescribed_is_reported():
    def losses(address):
        text = f'<img src="{address}"> Go.'
        return " ".join(imported(answer(1), text=text).converted[0].losses)

    assert "left out" in losses("https://example.org/a.png")
    assert "damaged" in losses("data:image/png;base64,AAAA")
    assert "damaged" in losses(f"data:image/gif;base64,{base64.b64encode(b'GIF89a').decode()}")
    assert "no description" in losses(f"data:image/png;base64,{encoded('red')}")


def test_both_exports_carry_a_picture(instructor, topics):
    picture = pictures.store(instructor, "dot.png", picture_file(colour="red").read())
    selection = selection_of(HEADING.replace("methods.", f"![A dot]({picture.name})") + WORDS)
    assert unzipped(exported("canvas", selection, 1))[f"figures/{picture.name}"] == picture.data
    (back,) = read_moodle(exported("moodle", selection, 1), "gini").converted
    assert colours_in(back.source, back.pictures.get) == [(255, 0, 0)]
