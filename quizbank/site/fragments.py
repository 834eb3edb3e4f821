"""The few pieces of HTML that students ask for by the thousand, which are written in Jinja.

Django's own templates, which make every page, take two and a half times as long over them.
"""

from functools import lru_cache

from django.conf import settings
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from quizbank.site.paths import path_to
from quizbank.site.slots import filled
from quizbank.site.templatetags import page

_jinja = Environment(
    loader=FileSystemLoader(settings.ASSETS_DIR / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=settings.DEBUG,
)
_jinja.filters |= page.register.filters
_jinja.globals = {"url": path_to, "slot": filled}


def fragment(name: str, **context: object) -> SafeString:
    return SafeString(_jinja.get_template(name).render(context))


common_fragment = lru_cache(maxsize=2048)(fragment)  # for one whose context takes few values
