"""The names that an answer may use: functions, constants and a part's symbols."""

import re
import unicodedata
from functools import lru_cache

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_LETTERS = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
GREEK = {
    **_LETTERS,
    **{name.title(): letter.upper() for name, letter in _LETTERS.items()},
    **{"lam": "λ", "lamda": "λ", "eps": "ε", "varepsilon": "ε", "varphi": "φ"},
}

_FUNCTIONS = {name: name for name in ["sqrt", "cbrt", "ln", "log", "exp", "abs"]} | {"root": "sqrt"}
# A number part asks for the value of these, so only a formula may leave them unworked.
_FORMULA_FUNCTIONS = {name: name for name in ["tanh", "max", "min", "floor", "ceil"]}
# Products of a part's own symbols come first: with t, a and n, `tan` is t times a times n.
_UNLESS_SYMBOLS = {
    **{name: name for name in ["sin", "cos", "tan", "factorial"]},
    **dict.fromkeys(["binomial", "binom", "comb", "choose", "ncr"], "binomial"),
    **dict.fromkeys(["permutations", "perm", "npr"], "permutations"),
}
_CONSTANTS = {"e": "e", "pi": "pi", "π": "pi"}

_SUBSCRIPTED = re.compile(r"([^\W\d_]+)(?:_(\w+)|(\d+))?")
_HATTED = re.compile(r"([^\W\d_]+?)_?hat")

Meaning = tuple[str, str]  # a token's kind (function, constant or symbol) and its name


class Vocabulary:
    """Finds the longest name at a place in the text, so that `CKm` is three symbols."""

    def __init__(self, symbols: tuple[str, ...]) -> None:
        self.symbols = symbols
        functions = _FUNCTIONS | (_FORMULA_FUNCTIONS if symbols else {})
        letters = {symbol.lower() for symbol in symbols}
        functions |= {word: name for word, name in _UNLESS_SYMBOLS.items() if set(word) - letters}
        self._any_case: dict[str, Meaning] = {
            **{word: ("function", name) for word, name in functions.items()},
            **{word: ("constant", name) for word, name in _CONSTANTS.items()},
        }
        if {"p", "i"} <= set(symbols):
            del self._any_case["pi"]
        spelt = [(spelling, symbol) for symbol in symbols for spelling in _spellings(symbol)]
        self._exact = _unambiguous(spelt) | {symbol: ("symbol", symbol) for symbol in symbols}
        self._any_case |= _unambiguous([(word.lower(), symbol) for word, symbol in spelt])
        self._lengths = sorted({len(word) for word in self._exact | self._any_case}, reverse=True)

    def match(self, text: str, start: int) -> tuple[Meaning, int] | None:
        """The meaning of the name that begins at `start`, and where it ends."""
        for length in self._lengths:
            end = start + length
            word = text[start:end]
            meaning = self._exact.get(word) or self._any_case.get(word.lower())
            if meaning and end <= len(text):
                if word[-1].isdigit() and text[end : end + 1].isdigit():
                    continue  # w12 is not w1 times 2
                if word == "e" and meaning[1] == "E" and "E" in text:
                    return ("constant", "e"), end  # the case is meant, as in E*e^x
                return meaning, end
        return None


@lru_cache(maxsize=256)
def vocabulary_of(symbols: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(symbols)


def symbol_latex(symbol: str) -> str:
    if hatted := _HATTED.fullmatch(symbol):
        return rf"\hat{{{symbol_latex(hatted[1])}}}"
    head, subscript = _split(symbol)
    latex = GREEK.get(head) or _word_latex(head)
    return f"{latex}_{{{_word_latex(subscript)}}}" if subscript else latex


def _word_latex(word: str) -> str:
    word = re.sub(r"\W", "", word).replace("_", r"\_")
    return word if len(word) == 1 or word.isdigit() else rf"\mathit{{{word}}}"


def _split(symbol: str) -> tuple[str, str]:
    parts = _SUBSCRIPTED.fullmatch(symbol)
    return (parts[1], parts[2] or parts[3] or "") if parts else (symbol, "")


def _spellings(symbol: str) -> set[str]:
    if hatted := _HATTED.fullmatch(symbol):
        return {
            unicodedata.normalize("NFC", pattern % head)
            for head in _spellings(hatted[1])
            for pattern in ["%shat", "%s_hat", r"\hat{%s}", r"\hat %s", "%s\u0302"]
        }
    head, subscript = _split(symbol)
    letter = GREEK.get(head, head)
    heads = {head, letter, *(name for name, greek in GREEK.items() if greek == letter)}
    tails = [subscript, f"_{subscript}", f"_{{{subscript}}}"] if subscript else [""]
    return {head + tail for head in heads for tail in tails}


def _unambiguous(spelt: list[tuple[str, str]]) -> dict[str, Meaning]:
    owners: dict[str, set[str]] = {}
    for word, symbol in spelt:
        owners.setdefault(word, set()).add(symbol)
    return {word: ("symbol", owner.pop()) for word, owner in owners.items() if len(owner) == 1}


NO_SYMBOLS = vocabulary_of(())
