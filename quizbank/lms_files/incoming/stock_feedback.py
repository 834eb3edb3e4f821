"""Telling an author's feedback from the "Your answer is correct." that Moodle fills in."""

import re
from html import unescape
from xml.etree.ElementTree import Element

_FIELDS = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
_STOCK = (
    "your answer is correct incorrect partially partly "
    "die ihre deine antwort ist richtig falsch teilweise "
    "votre la réponse est correcte incorrecte partiellement "
    "a sua resposta está correta correcta incorreta incorrecta parcialmente "
    "su tu respuesta es risposta corretta errata parzialmente"
)
_STOCK_WORDS = frozenset(_STOCK.split())


def has_own_feedback(question: Element) -> bool:
    texts = [_words(question.findtext(f"{field}/text", "")) for field in _FIELDS]
    right, partly, wrong = map(set, texts)
    # In any language, the second of the three is the first with a word or two added.
    is_a_set = 1 < len(right) <= 4 and right < partly and len(partly - right) <= 2
    if is_a_set and 0 < len(wrong - right) <= 2 and wrong & right:
        return False
    return not all(map(_STOCK_WORDS.issuperset, texts))


def _words(html: str) -> list[str]:
    return re.findall(r"\w+", unescape(re.sub(r"<(?!img)[^<>]*>", " ", html)).lower())
