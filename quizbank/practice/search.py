"""Finding topics and questions by their words, in either spelling or by an abbreviation.

Built-in questions are found by title, tags and wording. An instructor's are found by title, and
only by those who may practise them. The bank is small enough to scan, so there is no index to keep.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TypeVar

import yaml
from django.conf import settings

from quizbank.bank.catalogue import Catalogue, Entry
from quizbank.bank.models import Template, Topic

LONGEST_QUERY = 200
MOST_TOPICS = 5
MOST_WORDS_RESPELT = 4
SHORTEST_PREFIX = 4  # a shorter term matches only a whole word
WEIGHTS = (9, 3, 1)  # for a match in the title, in the tags, and in the text

T = TypeVar("T")
Fields = tuple[str, str, str]

_NOT_WORDS = re.compile(r"\{\{ .*? \}\}|\\[A-Za-z]+|['’]s\b", re.DOTALL)
_SPELLINGS = [
    (re.compile(pattern), spelt)
    for pattern, spelt in [
        (r"(?<=\w{3})ies$", "y"),
        (r"(?<=\w{2}[^su])s$", ""),
        (r"(?<=\w{3})([iy])z", r"\1s"),
        (r"(?<=\w{3})our", "or"),
        (r"tre$", "ter"),
        (r"^centr(?=ed$|ing$)", "center"),
        (r"(?<=\w{3}e)ll(?=ed$|ing$)", "l"),
    ]
]
_SMALL_WORDS = frozenset(["a", "an", "and", "how", "in", "is", "of", "on", "the", "to", "what"])


@lru_cache(maxsize=8192)
def _in_one_spelling(word: str) -> str:
    for pattern, spelt in _SPELLINGS:
        word = pattern.sub(spelt, word)
    return word


def _words(text: str) -> str:
    """With a space at each end, so that " word " finds a whole one."""
    plain = unicodedata.normalize("NFKD", _NOT_WORDS.sub(" ", text).casefold())
    words = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", plain))
    return f" {' '.join(map(_in_one_spelling, words))} "


@cache
def _synonyms() -> dict[str, list[str]]:
    groups = yaml.load((settings.FIXTURES_DIR / "synonyms.yaml").read_bytes(), yaml.CBaseLoader)
    alike: dict[str, list[str]] = {}
    for names in ([_words(name) for name in group] for group in groups):
        for name in names:
            alike.setdefault(name, []).extend(names)
    return alike


def _terms(query: str) -> Iterator[list[str]]:
    """For each term of the query, the texts that match it. The longest known phrase is one term."""
    words = _words(query).split()
    while words:
        phrases = {f" {' '.join(words[:end])} ": end for end in range(len(words), 0, -1)}
        if phrase := next((each for each in phrases if each in _synonyms()), None):
            yield _synonyms()[phrase]
        elif words[0] not in _SMALL_WORDS:
            yield [f" {words[0]}" if len(words[0]) >= SHORTEST_PREFIX else f" {words[0]} "]
        del words[: phrases[phrase] if phrase else 1]


@lru_cache(maxsize=4096)
def _wording(source: str) -> tuple[str, str]:
    """Tags and wording, read from the source: compiling the whole bank would take seconds."""
    template = yaml.load(source, yaml.CBaseLoader)
    texts = [template["question"]]
    for part in template["parts"]:
        texts += [part["ask"], *(option["text"] for option in part.get("options", ()))]
    return _words(" ".join(template.get("tags", ()))), _words(" ".join(texts))


_cached_words = lru_cache(maxsize=4096)(_words)


def _ranked(found: Iterable[tuple[T, Fields]], terms: Sequence[list[str]]) -> list[T]:
    """Those that match every term, the best first."""
    scored = []
    for each, fields in found:
        scores = [
            sum(
                weight * any(text in field for text in term)
                for weight, field in zip(WEIGHTS, fields, strict=True)
            )
            for term in terms
        ]
        if all(scores):
            scored.append((sum(scores), each))
    return [each for _, each in sorted(scored, key=lambda pair: -pair[0])]


def find(query: str, catalogue: Catalogue) -> tuple[list[Topic], list[Entry]]:
    if not (terms := list(_terms(query))):
        return [], []
    entries = catalogue.entries.values()
    built_in = Template.objects.in_use().filter(owner=None).values_list("pk", "current__source")
    wordings = {pk: _wording(source) for pk, source in built_in}
    titles = {
        slug: _cached_words(f"{slug} {each.title}") for slug, each in catalogue.topics.items()
    }
    tags = dict.fromkeys(titles, "")
    questions: list[tuple[Entry, Fields]] = []
    for entry in entries:
        own_tags, text = wordings.get(entry.template_id, ("", ""))
        tags[entry.topic] += own_tags
        questions.append(
            (entry, (_cached_words(entry.title), own_tags + titles[entry.topic], text))
        )
    topics = [
        (topic, (titles[topic.slug], tags[topic.slug], _cached_words(topic.note)))
        for topic in Topic.objects.filter(slug__in=catalogue.topics)
    ]
    return _ranked(topics, terms)[:MOST_TOPICS], _ranked(questions, terms)


def respelt(query: str, catalogue: Catalogue) -> str:
    """The query in the nearest words of the titles, if that finds something."""
    words = query.casefold().split()
    if len(words) > MOST_WORDS_RESPELT:
        return ""
    titles = [each.title for each in catalogue.topics.values()]
    titles += [each.title for each in catalogue.entries.values()]
    known = set(re.findall(r"\w+", " ".join(titles).casefold()))
    nearest = [(get_close_matches(word, known, 1, 0.8) or [word])[0] for word in words]
    guess = " ".join(nearest)
    return guess if nearest != words and any(find(guess, catalogue)) else ""
