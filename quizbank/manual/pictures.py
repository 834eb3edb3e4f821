"""The manual's screenshots, which are static files under manual/."""

import re

from django.conf import settings
from django.templatetags.static import static

DENSITY = 1.5  # a screenshot's pixels to each pixel of the page that it shows

_PICTURE = re.compile(r'<img src="pictures/([\w.-]+)" alt="([^"]*)" />')


def with_pictures(html: str) -> str:
    return _PICTURE.sub(_shown, html)


def _shown(picture: re.Match[str]) -> str:
    """Its size keeps a link's heading in place as it loads. On a phone, a tap opens it whole."""
    from PIL import Image

    name, alt = picture.groups()
    with Image.open(settings.ASSETS_DIR / "docs/pictures" / name) as file:
        width, height = (round(side / DENSITY) for side in file.size)
    address = static(f"manual/{name}")
    return (
        f'<a class="screenshot" href="{address}">'
        f'<img src="{address}" alt="{alt}" width="{width}" height="{height}" loading="lazy"></a>'
    )
