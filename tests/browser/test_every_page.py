"""Every page as each role sees it on a phone: accessible in light and dark, quiet, and no wider."""

import re
from types import SimpleNamespace

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.routes import routes_of

ROLES = ("signed out", "student", "assistant", "instructor", "administrator")
NO_SUCH_PAGE = "/no-such-page/"
MENU = re.compile(r'<header class="masthead">.*?</header>|<nav\b.*?</nav>', re.DOTALL)
TAG = re.compile(r"<[^>]+>")
PERSONAL = re.compile(
    r'<(math|svg)\b.*?</\1>| (value|href|action|style|hx-\w+|data-[\w-]+)="[^"]*"', re.DOTALL
)
ALL_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
OF_COLOUR = ["color-contrast", "link-in-text-block"]
VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""
SPLIT_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), split = [];
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest("code, pre")) continue;
    for (const word of texts.currentNode.data.matchAll(/(?<!\\S)\\w{2,12}(?![\\w@])/g)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) split.push(word[0]);
    }
  }
  return split;
}"""
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def views_of(site):
    """Each address with everyone who may open it. `heir` teaches the course without owning it."""
    for route in routes_of(site):
        if route.get == "page" and route.who:
            others = [who for who in ROLES if who in route.who and who != route.who[0]]
            for who in (route.who[0], *others, *["heir"] * ("instructor" in route.who)):
                yield route.url, who
    yield f"/courses/join/{site.course.shown_code}/", "outsider"
    yield f"/invitation/{site.invitation.token}/", "outsider"
    yield from ((NO_SUCH_PAGE, who) for who in ROLES)


def pages_of(site, walker):
    """The views that differ: in a menu, or else from all others of the same address."""
    seen = set()
    for url, who in views_of(site):
        reply = walker.send(who, "GET", SimpleNamespace(url=url))
        if reply.refused and url != NO_SUCH_PAGE:
            assert who == "heir", (url, who)
            continue
        menus, rest = MENU.finditer(reply.text), MENU.sub("", reply.text)
        looks = {(reply.location or url, markup_of(rest)), *(markup_of(each[0]) for each in menus)}
        if looks - seen:
            seen |= looks
            yield url, who


def markup_of(html):
    """Less what differs by person or by draw alone: text, formulas, figures and addresses."""
    return "".join(TAG.findall(PERSONAL.sub("", html)))


def faults_of(page):
    if (overhang := page.evaluate(OVERHANG)) > 0:
        yield f"scrolls sideways by {overhang} px"
    if words := page.evaluate(SPLIT_WORDS):
        yield f"splits {words} between lines"
    for scheme, rules in (("light", ALL_RULES), ("dark", OF_COLOUR)):
        page.emulate_media(color_scheme=scheme)
        yield from (f"{scheme}, {each}" for each in page.evaluate(VIOLATIONS, rules))


def test_every_page_is_accessible_and_fits_a_phone(visit, page, site, walker):
    messages, faults = [], []
    page.on("console", lambda message: messages.append(message.text))
    page.set_viewport_size({"width": 360, "height": 740})
    page.add_init_script(AXE_SCRIPT)
    for url, who in list(pages_of(site, walker)):
        page.context.clear_cookies()
        visit(url, getattr(site, who, None))
        if url == NO_SUCH_PAGE:
            assert "404" in messages.pop()
        faults += [f"{url} as {who}: {each}" for each in (*faults_of(page), *messages)]
        messages.clear()
    assert not faults, "\n".join(faults)


def test_the_checks_notice_a_bad_page(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.set_content(
        '<p style="width: 500px; color: #eee; background: #fff">Faint and wide</p>'
        '<p style="width: 1em; overflow-wrap: anywhere">Squeezed</p>'
    )
    page.evaluate(AXE_SCRIPT)
    found = " ".join(faults_of(page))
    for fault in ("scrolls sideways", "Squeezed", "light, document-title", "dark, color-contrast"):
        assert fault in found
