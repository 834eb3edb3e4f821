"""The import rules cannot see HTML, so this holds the pages to the same layers."""

import re
import tomllib

from django.conf import settings

ROOT = settings.ASSETS_DIR
LAYERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
DEPTH = {
    app: depth
    for depth, layer in enumerate(LAYERS[0]["layers"])
    for app in re.findall(r"quizbank\.(\w+)", layer)
}
TAG_LIBRARIES = {path.stem: path.parts[-3] for path in ROOT.glob("quizbank/*/templatetags/*.py")}


def apps_used_by(html):
    folders = re.findall(r"""(?:include|extends|from) ["'](\w+)/""", html)
    libraries = " ".join(re.findall(r"{% load (.*?) %}", html)).split()
    return {*folders, *(TAG_LIBRARIES.get(name) for name in libraries)} & set(DEPTH)


def test_no_page_loads_or_includes_from_an_app_above_or_beside_its_own():
    upward = []
    for path in (ROOT / "templates").rglob("*.*"):
        name = path.relative_to(ROOT / "templates")
        own = name.parts[0] if name.parts[0] in DEPTH else "site"
        used = apps_used_by(path.read_text()) - {own}
        upward += [(str(name), app) for app in used if DEPTH[app] <= DEPTH[own]]
    assert upward == []
