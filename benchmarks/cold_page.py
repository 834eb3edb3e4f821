"""A question page with nothing cached, in Chromium, on a link of 1.6 Mbit/s and 150 ms.

It reports the bytes transferred, font included, and when the page's maths is first painted and
when its font has arrived. Maths is readable from the first paint, in a fallback font.
"""

import random
import shutil
import statistics

from playwright.sync_api import Browser, sync_playwright

from benchmarks import harness
from benchmarks.harness import Client, Server

LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
TIMINGS = """async () => {
  await document.fonts.ready;
  const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const fonts = files.filter((file) => file.name.endsWith(".woff2"));
  return [
    files.reduce((bytes, file) => bytes + file.transferSize, 0) / 1000,
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    Math.max(0, ...fonts.map((font) => font.responseEnd)),
  ];
}"""


def open_cold(browser: Browser, site: str, path: str, session: str) -> list[float]:
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page = context.new_page()
        context.new_cdp_session(page).send("Network.emulateNetworkConditions", LINK)
        page.goto(site + path, wait_until="networkidle")
        return list(page.evaluate(TIMINGS))


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--pages", type=int, default=12, help="questions, picked at random")
    args = parser.parse_args()
    with harness.scratch_site(), Server() as server:
        from quizbank.accounts.models import User
        from quizbank.bank.catalogue import catalogue_for

        cookies = harness.signed_in_cookies(User.objects.create(email="a@example.org", name="A"))
        client = Client(server.port, cookies)
        paths = [
            client.post("/practice/next", {"template": template}).headers["Location"]
            for template in random.sample(list(catalogue_for(None).entries), args.pages)
        ]
        with sync_playwright() as playwright:
            chromium = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
            site = f"http://127.0.0.1:{server.port}"
            runs = [open_cold(browser, site, path, cookies["sessionid"]) for path in paths]
    sizes, paints, fonts = zip(*runs, strict=True)
    figures = {
        "largest_kb": max(sizes),
        "median_kb": statistics.median(sizes),
        "readable_median_ms": statistics.median(paints),
        "readable_slowest_ms": max(paints),
        "font_slowest_ms": max(fonts),
    }
    harness.report(figures, as_json=args.json)


if __name__ == "__main__":
    main()
