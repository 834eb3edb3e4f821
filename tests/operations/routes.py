import re

from django.urls import get_resolver


def routes(patterns=None, start="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = start + str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def some_path(route):
    return re.sub(r"<.*?>", "1", route)


def secret_paths():
    """A path for every route that holds a token or a code, with SECRET in its place."""
    secret = re.compile(r"<\w+:\w*(token|code)>")
    found = [some_path(secret.sub("SECRET", route)) for route in routes() if secret.search(route)]
    assert len(found) >= 4
    return found
