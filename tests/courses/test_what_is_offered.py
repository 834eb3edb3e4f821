"""A page offers no link or form that its reader would be refused."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.urls import resolve

from quizbank.courses.models import Course
from tests.support.cast import signed_in
from tests.support.routes import routes_of

LINK = re.compile(r'<a\s[^>]*?href="(/[^"#]*)')
FORM = re.compile(r'<form\s([^>]*method="post"[^>]*)>(.*?)</form>', re.DOTALL)
SENDS = re.compile(r'<button(?![^>]*\b(?:hidden|type="button"))')
ACTION = re.compile(r'action="(/[^"#]*)')


@pytest.mark.parametrize(("who", "archived"), [("assistant", False), ("instructor", True)])
def test_everything_on_a_courses_pages_is_open_to_the_reader(site, who, archived):
    urls = [
        r.url
        for r in routes_of(site)
        if r.get == "page" and "assistant" in r.who and "outsider" not in r.who
    ]
    Course.objects.update(archived_at=site.now if archived else None)
    client, offered = signed_in(getattr(site, who)), {}
    for url in [*urls, "/courses/"]:
        main = client.get(url).text.partition("<main")[2]
        offered |= {("get", unescape(link)): url for link in LINK.findall(main)}
        for attributes, inside in FORM.findall(main):
            actions = (ACTION.findall(attributes + inside) or [url]) if SENDS.search(inside) else []
            offered |= {("post", unescape(action)): url for action in actions}
    one_of_each = {
        (how, resolve(urlsplit(to).path).view_name): (to, url) for (how, to), url in offered.items()
    }
    assert len(one_of_each) > 25
    refused = []
    for (method, _), (target, url) in one_of_each.items():
        with transaction.atomic():
            if getattr(client, method)(target).status_code == 403:
                refused.append(f"{url} offers {method} {target}")
            transaction.set_rollback(True)
    assert not refused, "\n".join(refused)
