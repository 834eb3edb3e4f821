"""Opens the demo's pages as somebody, and saves a part of each."""

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.test import Client
from django.urls import reverse
from PIL import Image, ImageOps
from playwright.sync_api import Browser, FloatRect, Locator, Page, ViewportSize

from quizbank.manual.pictures import DENSITY

if TYPE_CHECKING:
    from quizbank.accounts.models import User

ROOT = Path(__file__).resolve().parents[1]
PICTURES = ROOT / "docs/pictures"
PHONE = ViewportSize(width=360, height=740)
DESK = ViewportSize(width=930, height=1000)  # narrow, so that its text can be read in a column
WIDE = ViewportSize(width=1180, height=1000)
MARGIN = 12
COVER = ("today", "marked-question", "question-form")
COVER_HEIGHT = 900

# A desktop's own font can be much wider than a phone's, and would differ between machines.
_TIDY = """async () => {
  document.documentElement.style.setProperty("--sans", "Roboto, 'Liberation Sans', sans-serif");
  document.querySelector("body > aside.notice")?.remove();
  document.activeElement.blur();
  await document.fonts.ready;
  scrollTo(0, 0);
}"""
_END_OF_LAST_ROW = """(main, limit) => Math.max(
  ...[...main.querySelectorAll("tr, li, p, figure, .field")]
    .map((row) => row.getBoundingClientRect().bottom)
    .filter((bottom) => bottom <= limit)
)"""


class Camera:
    def __init__(self, browser: Browser, site: str) -> None:
        self._browser, self._site = browser, site

    def sign_in(self, user: "User", screen: ViewportSize = DESK) -> Page:
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(user)
        context = self._browser.new_context(
            viewport=screen,
            is_mobile=screen == PHONE,
            device_scale_factor=DENSITY,
            locale="en-GB",
            timezone_id="UTC",
            reduced_motion="reduce",
            service_workers="block",
        )
        context.set_default_timeout(90_000)
        context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": self._site}]
        )
        self.page = context.new_page()
        return self.page

    def open(self, url_name: str, *args: object, query: str = "") -> None:
        reply = self.page.goto(self._site + reverse(url_name, args=args) + query)
        if reply is None or not reply.ok:
            raise RuntimeError(f"{self.page.url} did not open")

    def press(self, button: str) -> None:
        self.page.get_by_role("button", name=button, exact=True).first.click()

    def screen(self, name: str) -> None:
        """All that the screen shows, less the demo's banner."""
        self._settle()
        _save(self.page.screenshot(), name)

    def crop(
        self,
        name: str,
        *,
        within: Locator | None = None,
        start: Locator | None = None,
        height: int = 560,
    ) -> None:
        """The page's content from `start` to the end of the last row within `height` pixels."""
        self._settle()
        content = within or self.page.locator("main")
        whole, first = _box(content), _box(start or within or content.locator(".eyebrow, h1"))
        top, side = first["y"] - MARGIN, MARGIN if within else 0
        bottom = content.evaluate(_END_OF_LAST_ROW, top + height) + MARGIN // 2
        clip = FloatRect(
            x=whole["x"] - side, y=top, width=whole["width"] + 2 * side, height=bottom - top
        )
        _save(self.page.screenshot(clip=clip, full_page=True), name)

    def _settle(self) -> None:
        self.page.mouse.move(0, 0)
        self.page.evaluate(_TIDY)


def _box(element: Locator) -> FloatRect:
    element.first.wait_for()
    box = element.first.bounding_box()
    if box is None:
        raise RuntimeError(f"{element} is not on the page")
    return box


def _save(png: bytes, name: str) -> None:
    Image.open(BytesIO(png)).save(PICTURES / f"{name}.webp", quality=80, method=6)


def make_cover() -> None:
    """The README's picture: some of the manual's, side by side."""
    gap, panels = 24, []
    for name in COVER:
        picture = Image.open(PICTURES / f"{name}.webp")
        size = (picture.width * COVER_HEIGHT // picture.height, COVER_HEIGHT)
        panels.append(ImageOps.expand(picture.resize(size, Image.Resampling.LANCZOS), 1, "#858b93"))
    width = sum(panel.width + gap for panel in panels) + gap
    cover, left = Image.new("RGB", (width, panels[0].height + 2 * gap), "#e9e6de"), gap
    for panel in panels:
        cover.paste(panel, (left, gap))
        left += panel.width + gap
    palette = cover.quantize(256, Image.Quantize.FASTOCTREE)
    palette.save(ROOT / "docs/screenshot.png", optimize=True)
