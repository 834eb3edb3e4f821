"""Every page of the full site on a phone: accessible in light and dark, quiet, and no wider."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.routes import routes_of

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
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


def pages_of(site):
    """Each address with the first person who may open it, and some that others see differently."""
    pages = [(r.url, r.who[0]) for r in routes_of(site) if r.get == "page" and r.who]
    return [
        *pages,
        ("/courses/", "instructor"),
        (f"/courses/{site.course.pk}/", "instructor"),
        (f"/courses/join/{site.course.shown_code}/", "outsider"),
        (f"/invitation/{site.invitation.token}/", "outsider"),
        (f"/quizzes/results/{site.ended.pk}/", "instructor"),
        ("/account/delete/", "instructor"),
        ("/reports/received/", "administrator"),
        ("/no-such-page/", "student"),
    ]


def faults_of(page):
    if (overhang := page.evaluate(OVERHANG)) > 0:
        yield f"scrolls sideways by {overhang} px"
    if words := page.evaluate(SPLIT_WORDS):
        yield f"splits {words} between lines"
    for scheme, rules in (("light", WCAG), ("dark", OF_COLOUR)):
        page.emulate_media(color_scheme=scheme)
        yield from (f"{scheme}, {each}" for each in page.evaluate(VIOLATIONS, rules))


def test_every_page_is_accessible_and_fits_a_phone(visit, page, site):
    messages, faults = [], []
    page.on("console", lambda message: messages.append(message.text))
    page.set_viewport_size({"width": 360, "height": 740})
    page.add_init_script(AXE_SCRIPT)
    for url, who in pages_of(site):
        page.context.clear_cookies()
        visit(url, getattr(site, who, None))
        if url == "/no-such-page/":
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
