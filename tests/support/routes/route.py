"""What a line of the table is, and the people that it may name."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.db.models import Model
from django.urls import URLResolver, reverse

OWNER = ("student",)
STUDENTS = (*OWNER, "classmate")
TEACHER = ("instructor",)
STAFF = (*TEACHER, "assistant")
ADMINISTRATOR = ("administrator",)
INSTRUCTORS = (*TEACHER, "colleague", *ADMINISTRATOR)
SIGNED_IN = (*STUDENTS, "outsider", "removed", "demoted", "assistant", *INSTRUCTORS)
ANYONE = ("signed out", *SIGNED_IN)
NOBODY = ()


def patterns_in(resolver, prefix=""):
    for each in resolver.url_patterns:
        pattern = prefix + str(each.pattern).removeprefix("^")
        yield from patterns_in(each, pattern) if isinstance(each, URLResolver) else [pattern]


def but(people, *others):
    return tuple(each for each in people if each not in others)


def plain(value):
    return value.pk if isinstance(value, Model) else value


@dataclass(frozen=True)
class Route:
    name: str
    who: tuple[str, ...]
    args: tuple
    get: str | None  # "page", "other" (a file, a fragment or a redirect), or None for no GET
    post: dict | str | None = None  # a sound form or JSON body, or None for no POST
    query: dict = field(default_factory=dict)
    stores: bool = True  # whether that POST changes anything
    posters: tuple[str, ...] | None = None  # who may POST, if not all who may GET

    def open_to(self, method):
        return self.posters if method == "POST" and self.posters is not None else self.who

    @property
    def url(self):
        path = reverse(self.name, args=[plain(each) for each in self.args])
        query = urlencode({name: plain(value) for name, value in self.query.items()})
        return f"{path}?{query}" if query else path


def page(name, who, *args, **more):
    return Route(name, who, args, "page", **more)


def fetch(name, who, *args, **more):
    return Route(name, who, args, "other", **more)


def action(name, who, *args, post=(), **more):
    return Route(name, who, args, None, post or {}, **more)
