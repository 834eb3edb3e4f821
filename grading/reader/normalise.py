"""Bring Unicode, LaTeX and pasted Python down to one plain spelling."""

import re
import unicodedata
from functools import lru_cache

from grading.limits import MAX_LENGTH, Unreadable, too_long
from grading.reader.names import GREEK

_LOOK_ALIKES = {
    "-": "−˗⁒⁃➖─ー",
    "+": "➕",
    "*": "×·⋅∙•∗⋆✕✖⨯⨉✱⁎・\u2062",
    "/": "÷⁄∕⧸➗⟋",
    "^": "ˆ‸",
    ".": "٫。⎖․।۔",
    ",": "،、",
    "'": "’′٬",
    "%": "٪",
    "~": "≈≃≅∼≒≐˜〜〰",
    "=": "⇒⟹→⟶",
    "√": "✓",
    "|": "∣",
    "<": "⟨〈",
    ">": "⟩〉",
    "...": "…",
    " ": "\t\n\v\f\r\x85\u2063\u2064",
    "": "\u034f\u20e3\ufe0e\ufe0f",
}
_PLAIN = {char: plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_BY_CATEGORY = {
    "Pd": "-",
    "Cf": "",  # invisible marks
    **dict.fromkeys(["Zs", "Zl", "Zp"], " "),
    **dict.fromkeys(["Co", "Cs"], "\ufffd"),  # private use, and halves of characters
}
_SAME_MEANING = ("<wide>", "<narrow>", "<small>", "<font>")

# Raised and lowered characters are wrapped in these until their runs have been joined.
_RAISED, _LOWERED, _END = "\ue000", "\ue001", "\ue002"
_STACKED_FRACTION = re.compile(f"{_RAISED}([0-9]+){_END}/{_LOWERED}([0-9]+){_END}")
_RAISED_POINT = re.compile(f"(?<=[0-9]){_END}[.*˙]{_RAISED}(?=[0-9])")  # e⁻¹·⁵
_SMALL_MINUS = re.compile(f"(?<![\\w)\\]}}{_END}])[{_RAISED}{_LOWERED}]-{_END}(?=[0-9.])")
_RUN_JOIN = re.compile(f"({_RAISED}|{_LOWERED})([^{_END}]*){_END}(?:\\1[^{_END}]*{_END})*")

_COMMANDS = {
    **GREEK,
    **dict.fromkeys(["times", "cdot", "ast"], "*"),
    **dict.fromkeys(["approx", "simeq", "sim"], "~"),
    **dict.fromkeys(["Rightarrow", "implies"], "="),
    **dict.fromkeys(["vert", "lvert", "rvert", "mid"], "|"),
    **dict.fromkeys(["dfrac", "tfrac", "cfrac", "frac"], r"\frac"),
    **dict.fromkeys(["left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr"], ""),
    **dict.fromkeys(["bigg", "Bigg", "displaystyle", "textstyle", "boxed", "!"], ""),
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
    **{name: f" {name}" for name in ["ln", "log", "exp", "tanh", "max", "min"]},
    **{name: f" {name}" for name in ["sin", "cos", "tan"]},
    **dict.fromkeys(["dbinom", "tbinom"], r"\binom"),
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">", "ne": "≠", "neq": "≠"},
    **{"lfloor": " floor(", "rfloor": ")", "lceil": " ceil(", "rceil": ")"},
    **{"div": "/", "%": "%", "pm": "±", "mp": "±", "infty": "∞", "sqrt": "√", "top": "T"},
    **{"{": "(", "}": ")", "langle": "<", "rangle": ">", "ldots": "...", "dots": "..."},
}
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_FONT = re.compile(r"\\(?:text(?:rm|bf|it)?|math(?:rm|bf|it)|operatorname|mbox) ?\{([^{}]*)\}")
_SHORT_FRACTION = re.compile(r"\\frac ?(\w|\{[^{}]*\}) ?(\w)?")
_CHOOSE = re.compile(r"\{([^{}]*)\\choose\b([^{}]*)\}")
# ⁵C₂ and ^5C_2, where the ^ has nothing before it to raise.
_SCRIPT = r"(\{[^{}]+\}|[0-9]+|[^\W\d_])"
_RAISED_TOTAL = re.compile(rf"(?:\{{\}}|(?<![\w)\]}}!]))\^{_SCRIPT} ?([CP])_{_SCRIPT}")
_DELIMITERS = [("$$", "$$"), ("$", "$"), (r"\(", r"\)"), (r"\[", r"\]"), ("`", "`")]
_MAY_BE_DELIMITED = re.compile(r"[$`\\]")
_BOXED = re.compile(r"\\boxed ?\{(.*)\}")

_REPR_DETAIL = re.compile(
    r", ?(?:grad_fn=<\w+>|dtype=[\w.]+|device='[\w:]+'|requires_grad=True)(?=[,)])"
)
_WRAPPER = re.compile(
    r"(?i)(?<![\w.])(?:(?:np|numpy|torch|jnp|decimal)\.)?"
    r"(?:float(?:16|32|64)?|u?int(?:8|16|32|64)|tensor|array|decimal)(?=\()"
)
_QUOTED_ARGUMENT = re.compile(r"""\((['"])([^'"]*)\1\)""")
# `Ans. 5`, `Ans:- 5` and `=> 5` are how many students are taught to open an answer.
_OTHER_EQUALS = re.compile(r"(?i)^ans(?:wer)?\. |^=+>|->|:- ")
_SPACES = re.compile(" {2,}")
_CLOSING_STOP = re.compile(r"(?<=[^.\s]) ?\.$|(?<=\.[0-9])([0-9]*)\.\.\.$")


def normalise(typed: str) -> str:
    """The same answer with ASCII digits and signs, single spaces and no wrapping."""
    if len(typed) > MAX_LENGTH:
        raise too_long()
    text = plain_characters(typed).strip()
    if len(text) > 3 * MAX_LENGTH:  # a ½ is spelt out in eleven characters
        raise too_long()
    if _MAY_BE_DELIMITED.search(text):
        text = _unwrap(_without_closing_stop(text))
    if "\\" in text or "{" in text:
        text = _plain_latex(text)
    if "_" in text:
        text = _RAISED_TOTAL.sub(_as_a_count, text)
    if "(" in text:
        text = _WRAPPER.sub("", _REPR_DETAIL.sub("", _QUOTED_ARGUMENT.sub(r"(\2)", text)))
    text = _OTHER_EQUALS.sub("=", text)
    if ":-" in text:
        raise Unreadable("The dash of :- could be a minus sign. Use = instead.")
    text = _without_closing_stop(_SPACES.sub(" ", text).strip())
    if not text:
        raise Unreadable("Type an answer first.")
    return text


def plain_characters(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = "".join(map(_plain_character, unicodedata.normalize("NFC", text)))
    if _END in text:
        text = _SMALL_MINUS.sub("-", _RAISED_POINT.sub(".", text))
        text = _RUN_JOIN.sub(lambda run: run[0].replace(_END + run[1], ""), text)
        text = _STACKED_FRACTION.sub(r"\\frac{\1}{\2}", text)
        text = text.replace(_RAISED, "^{").replace(_LOWERED, "_{").replace(_END, "}")
    return text


@lru_cache(maxsize=1024)
def _plain_character(char: str) -> str:
    if char in _PLAIN:
        return _PLAIN[char]
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if category in _BY_CATEGORY:
        return _BY_CATEGORY[category]
    tag = unicodedata.decomposition(char).partition(" ")[0]
    if not tag.startswith("<") or char in "ºª":  # ordinal marks pass for degree signs
        return char
    plain = "".join(_PLAIN.get(part, part) for part in unicodedata.normalize("NFKC", char))
    if tag == "<fraction>":
        top, _, bottom = plain.partition("/")
        return rf"\frac{{{top}}}{{{bottom}}}"
    if tag in ("<super>", "<sub>"):
        return (_RAISED if tag == "<super>" else _LOWERED) + plain + _END
    return plain if tag in _SAME_MEANING or category in ("Ll", "Lu") else char


def _without_closing_stop(text: str) -> str:
    return _CLOSING_STOP.sub(r"\1", text) if text.endswith(".") else text


def _unwrap(text: str) -> str:
    for opening, closing in _DELIMITERS:
        before, found, rest = text.partition(opening)
        inside, closed, after = rest.rpartition(closing)
        inside = re.sub(f"{re.escape(closing)}( ?[=~:] ?){re.escape(opening)}", r"\1", inside)
        # Only a label may stand before the maths, and only a unit after it.
        if found and closed and opening not in inside and not before[-1:].isdigit():
            return f"{before} {inside} {after}".strip()
    return text


def _plain_latex(text: str) -> str:
    if (boxed := _BOXED.fullmatch(text)) and _is_balanced(boxed[1]):
        text = boxed[1]
    text = (
        _FONT.sub(r"\1", text.replace(r"~\text", r" \text")).replace("{,}", ",").replace("{.}", ".")
    )
    text = _CHOOSE.sub(r"\\binom{\1}{\2}", text)
    text = _COMMAND.sub(lambda command: _COMMANDS.get(command[1], command[0]), text)
    return _SHORT_FRACTION.sub(_with_braces, text)


def _as_a_count(found: re.Match[str]) -> str:
    name = "binomial" if found[2] == "C" else "permutations"
    return f"{name}({found[1].strip('{}')}, {found[3].strip('{}')})"


def _is_balanced(text: str) -> bool:
    depth = 0
    for char in text:
        depth += (char == "{") - (char == "}")
        if depth < 0:
            return False
    return depth == 0


def _with_braces(fraction: re.Match[str]) -> str:
    r"""TeX takes one character as an argument, so \frac12 is a half."""
    return r"\frac" + "".join(
        part if part.startswith("{") else f"{{{part}}}" for part in fraction.groups() if part
    )
