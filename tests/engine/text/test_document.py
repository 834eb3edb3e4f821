import pytest

from quizbank.engine.expressions import ExpressionError, LimitError
from quizbank.engine.figures import Figure

from .helpers import html, markdown, shown, tree

FIGURE = Figure("<svg></svg>", "A dot.")


def _cells(page):
    return [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]


def test_markdown_works_around_placeholders():
    assert html("A **{{ n }}** and *${{ n }}$*", n=3) == (
        "<p>A <strong>3</strong> and <em><math><mn>3</mn></math></em></p>"
    )


def test_markdown_leaves_maths_alone():
    assert tree("$a_1 * b_1 * c$").find(".//em") is None


def test_code_shows_dollars_and_values_as_they_are():
    assert html("`$x$ {{ s }}`", s="*<b>*") == "<p><code>$x$ *&lt;b&gt;*</code></p>"


def test_display_maths_stands_outside_the_paragraph():
    page = tree("Before\n$$x = {{ n }}$$\nafter\n\n$$y$$", n=1)
    assert [child.tag for child in page] == ["p", "div", "p", "div"]
    assert page[1].attrib == {"class": "equation"}
    assert page[1][0].get("display") == "block"


def test_inline_html_has_no_paragraphs_or_divisions():
    assert html("One {{ n }}\n\nTwo", n=1, inline=True) == "One 1<br />Two"
    assert html("$$x$$", inline=True).startswith('<span class="equation"><math')


def test_a_figure_is_not_wrapped_in_a_paragraph():
    assert html("{{ f }}", f=FIGURE) == "<figure><svg></svg></figure>"
    assert [child.tag for child in tree("See\n{{ f }}", f=FIGURE)] == ["p", "figure"]
    assert markdown("{{ f }}", f=FIGURE) == "*Figure: A dot.*"


def test_a_drawn_table_scrolls_and_has_headers():
    page = tree('{{ table([[1, -2], [0.5, "$|x|$"]], ["$a$", "b"], labels=["P", "Q"]) }}')
    assert (page[0].tag, page[0].attrib) == ("div", {"class": "scroll", "tabindex": "0"})
    assert _cells(page) == [["", "a", "b"], ["P", "1", "−2"], ["Q", "0.5", "|x|"]]
    assert [cell.get("scope") for cell in page.iter("th")] == ["col", "col", "row", "row"]


def test_a_bar_in_maths_or_a_placeholder_does_not_split_a_cell():
    source = "| $P(a|b)$ | B |\n|---|--:|\n| {{ 'x|y' }} | ${{ n }} + |{{ n }}|$ |"
    assert _cells(tree(source, n=-1)) == [["P(a|b)", "B"], ["x|y", "−1+|−1|"]]
    assert tree(source, n=-1).find(".//td[2]").attrib == {"class": "right"}
    assert markdown(source, n=-1).splitlines()[0] == r"| $P(a\vert b)$ | B |"


def test_a_value_in_a_cell_that_would_be_dropped_is_a_fault():
    with pytest.raises(ExpressionError, match="more cells") as caught:
        html("| A |\n|---|\n| 1 | {{ 2 }} |")
    assert caught.value.line == 2


@pytest.mark.parametrize(
    "markup",
    [
        "<script>alert(1)</script>",
        '<b onclick="x">bold</b>',
        "[a](javascript:alert(1))",
        "[a](data:text/html,x)",
        "[a](//example.org)",
        r"[a](/\example.org)",
        "<mailto:a@example.org>",
        "&lt;b&gt; &nbsp; &#0; &ApplyFunction;",
        r"$\text{<b>x</b>} \operatorname{<i>}$",
        '```" id="x\ncode\n```',
    ],
)
@pytest.mark.parametrize("route", ["template", "string", "cell"])
def test_markup_from_a_template_or_a_string_stays_text(markup, route):
    source = {"template": markup, "string": "{{ s }}", "cell": "{{ table([[s]]) }}"}[route]
    for element in tree(source, s=markup).iter():
        assert element.tag not in {"script", "b", "i", "a", "img"}
        assert not {"id", "onclick", "style", "href"} & set(element.attrib)


def test_images_are_not_shown():
    assert tree("![a](https://example.org/a.png)").find(".//img") is None


@pytest.mark.parametrize("address", ["https://example.org/a?b=1&c=2", "/topics/"])
def test_web_and_site_links_work(address):
    assert tree(f"[a]({address})").find("p/a").get("href") == address


def test_a_value_cannot_reach_an_attribute():
    assert tree("[a](/x{{ s }})", s='" onclick="x').find(".//a") is None
    with pytest.raises(ExpressionError, match="not shown"):
        html('[a](/x "{{ s }}")', s="x")


def test_a_forged_mark_is_refused():
    with pytest.raises(ExpressionError):
        html("&#xE000;0&#xE001; {{ 1 }}")


def test_headings_stay_below_those_of_the_page():
    assert html("# Step") == "<h3>Step</h3>"


def test_a_long_text_and_a_huge_rendering_are_refused():
    assert len(shown("a" * 20_000)) == 20_000
    with pytest.raises(ExpressionError, match="at most"):
        html("a" * 20_001)
    with pytest.raises(ExpressionError, match="table is too large"):
        html("|a" * 500 + "\n" + "|-" * 500 + "\na" * 500)
    with pytest.raises(LimitError):
        html("{{ 'a' * 9000 }}" * 900)
