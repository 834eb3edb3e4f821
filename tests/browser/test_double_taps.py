"""The guard in once.js, on a small page of its own so that each case is plain to see."""

import pytest
from playwright.sync_api import expect

from tests.browser.sitting import keep_taps_close, wait_until

PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<script src="/static/django_htmx/htmx-2.min.js"></script>
<script type="module" src="/static/js/once.js"></script>
<style>button { width: 200px; height: 48px } dialog { inset: 0; margin: 0; padding: 0 }</style>
<button onclick="document.querySelector('dialog').showModal()">Finish</button>
<dialog><button onclick="document.title = 'submitted'">Submit</button></dialog>
<form method="post" action="/sent/slow"><input name="a"><button>Create</button></form>
<p><button hx-post="/sent/add" hx-swap="none">Add</button>
<p><button hx-post="/sent/slow" hx-swap="none">Regrade</button>
<p><button onclick="this.dataset.presses += '7'" data-presses="">Seven</button>
<p><label><input type="checkbox"> Tick</label>
<p><button onclick="this.parentNode.remove()">Remove</button>
<p><button onclick="this.parentNode.remove()">Remove</button>
"""


@pytest.fixture(scope="module")
def browser_context_args(browser_context_args):
    return browser_context_args | {"has_touch": True}


@pytest.fixture
def sent(visit, page):
    """What the page has posted. A slow request is never answered."""
    posts = []

    def note(route):
        posts.append(route)
        if not route.request.url.endswith("slow"):
            route.fulfill(status=204)

    page.route("**/sent/*", note)
    page.route("**/taps", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    visit("/taps")
    keep_taps_close(page)
    return posts


@pytest.fixture(params=["mouse", "finger"])
def twice(request, page):
    def twice(name):
        place = page.get_by_text(name).first.bounding_box()
        x, y = place["x"] + 40, place["y"] + place["height"] / 2
        for count in (1, 2):
            if request.param == "finger":
                page.touchscreen.tap(x + count, y)
            else:
                page.mouse.move(x, y)
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)

    return twice


def test_a_second_tap_does_nothing_but_where_repeating_is_meant(page, sent, twice):
    twice("Seven")
    expect(page.get_by_text("Seven")).to_have_attribute("data-presses", "77")
    twice("Tick")
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    twice("Remove")
    expect(page.get_by_text("Remove")).to_have_count(1)
    twice("Add")
    twice("Finish")
    expect(page.get_by_role("dialog")).to_be_visible()
    wait_until(page, lambda: sent)
    assert (page.title(), len(sent)) == ("", 1)
    page.evaluate("window.now += 1000")
    page.get_by_text("Submit").click()
    assert page.title() == "submitted"


def test_a_later_press_is_not_sent_while_the_first_is_on_its_way(page, sent):
    prevented = page.evaluate("""() => {
        const [form, seen] = [document.forms[0], []];
        const regrade = document.querySelector("[hx-post$=slow]");
        document.addEventListener("htmx:confirm", (event) => seen.push(event.defaultPrevented));
        addEventListener("submit", (event) => {
            seen.push(event.defaultPrevented);
            event.preventDefault();
        });
        const later = (press) => { window.now += 3000; press(); };
        for (const press of [() => regrade.click(), () => form.requestSubmit()]) {
            later(press);
            later(press);
        }
        form.a.value = "corrected";
        later(() => form.requestSubmit());
        return seen;
    }""")
    assert prevented == [False, True, False, True, False]
