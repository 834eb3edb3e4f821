import re
from html import unescape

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
