import re
from html import unescape

from markdown_it import MarkdownIt
from pytest_django.asserts import assertContains


def test_every_link_in_the_help_leads_to_a_page_and_a_heading(client):
    pages, waiting = {}, ["/help/"]
    while waiting:
        path, _, anchor = waiting.pop().partition("#")
        if path not in pages:
            reply = client.get(path)
            assert reply.status_code == 200, path
            pages[path] = reply.text.partition("<main")[2]
            links = map(unescape, re.findall(r'<a href="(?!https?:)([^"]*)', pages[path]))
            waiting += [path + link if link.startswith("#") else link for link in links]
        assert not anchor or f'id="{anchor}"' in pages[path], (path, anchor)
    assert {"/help/students/", "/help/instructors/", "/help/administrators/"} <= set(pages)


def test_a_page_is_typeset_and_its_angle_brackets_stay_text(client):
    assertContains(client.get("/help/typing-answers/"), "<td>Fractions</td>")
    assertContains(client.get("/help/rosters/"), "&lt;asha@example.org&gt;")


def test_only_the_manual_is_served(client):
    assert client.get("/help/README/").status_code == 404


def pictures_named(root):
    """As a git host finds them: relative to the page."""
    for page in [root / "README.md", *root.glob("docs/*.md")]:
        for block in MarkdownIt().parse(page.read_text("utf-8")):
            for token in block.children or ():
                if token.type == "image":
                    yield page, page.parent / token.attrs["src"], token.content


def test_every_picture_is_used_and_every_one_that_is_named_exists(pytestconfig):
    root = pytestconfig.rootpath
    files = {*root.glob("docs/pictures/*"), root / "docs/screenshot.png"}
    assert {file for _, file, _ in pictures_named(root)} == files
    assert sum(file.stat().st_size for file in files) < 1_200_000


def test_help_serves_each_pages_pictures_with_their_descriptions(client, pytestconfig):
    named = [each for each in pictures_named(pytestconfig.rootpath) if each[0].stem != "README"]
    assert named
    for page, file, description in named:
        shown = re.findall(r'<img src="(.*?)" alt="(.+?)"', client.get(f"/help/{page.stem}/").text)
        reply = client.get({unescape(alt): address for address, alt in shown}[description])
        assert (reply["Content-Type"], reply.getvalue()) == ("image/webp", file.read_bytes())
