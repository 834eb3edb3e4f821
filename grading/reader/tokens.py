"""Split normalised text into numbers, names and signs."""

import re
from fractions import Fraction
from typing import NamedTuple

from grading.limits import MAX_TOKENS, StrayText, UnknownName, Unreadable, too_long
from grading.reader.names import Vocabulary
from grading.reader.numerals import read_numeral
from grading.reader.python import PYTHON_FUNCTIONS
from grading.reader.tree import Node


class Token(NamedTuple):
    kind: str  # number, constant, symbol, function, python, frac, infix, end, or the sign itself
    text: str  # as typed; for a function, its name
    spaced: bool = False  # a space comes before it
    node: Node = Node("")  # a leaf's own, or the base of a logarithm


END = Token("end", "")

_NUMERAL = r"((?:[0-9]+|[{marks}][0-9]+)(?:[{marks}_'][0-9]+| [0-9]{{3}}(?![0-9]))*(?:\.(?!\.))?)"
_EXPONENT = r"(?:[eE]([+-]?[0-9]+))?"
_WITH_COMMAS = re.compile(_NUMERAL.format(marks=".,") + _EXPONENT)
_WITHOUT_COMMAS = re.compile(_NUMERAL.format(marks=".") + _EXPONENT)
# Most numerals are short, with no group or exponent after them, and need none of the checks.
_SIMPLE_NUMERAL = re.compile(r"(0|[1-9][0-9]{0,20})(?:\.([0-9]{1,20}))?(?![.,_']| ?[0-9eE])")
_MIXED_OR_GROUPED = re.compile(r"([0-9]+) ([1-9][0-9]{2}) ?/ ?([0-9]+)")
_BROKEN_EXPONENT = re.compile(
    r"(?: [eE] ?[+-]?|[eE] [+-]?|[eE][+-] )[0-9]"  # 2 e-3, 2e -3, 2e- 3
    r"| ?E\^[({]?[+-]?[0-9]|[eE][({][+-]?[0-9]+[)}]"  # 2E^-3, 2e(-3)
)
_SPACED_SUM = re.compile(r" ?e [+-] ")

_MODULE = r"(?:math|np|numpy|torch|fractions|sympy|scipy\.special)\."
_PYTHON_CALL = r"(?:pow|fraction|rational)(?=\()"
_COUNT_CALL = r"(?:binom(?:ial)?|comb|choose|perm(?:utations)?|n[cp]r|(?<![^\W\d])[cp]) ?\("
_COUNTS = {"c": "binomial", "p": "permutations"}
_COUNT_LETTER = re.compile(r"[CcPp](?= ?\((?:[^(),]|\([^()]*\))*,)")  # C(5, 2)
_COUNT_INFIX = re.compile(r"choose\b(?!\([^()]*,)|[CcPp]_?(?= ?[0-9]|[({])|[CP]_?(?=[a-z])")  # 5C2
_TRIGONOMETRY = re.compile(r"(?i)sin|cos|tan")
_DEGREES = re.compile(r"[°º]|\^\\circ|\^\{\\circ\}|deg(?:rees?)?\b")
_PYTHON_NAME = re.compile(rf"(?i){_MODULE}(\w+)|({_PYTHON_CALL})")
_TAKES_ARGUMENTS = re.compile(rf"(?i){_MODULE}|{_PYTHON_CALL}|max|min|{_COUNT_CALL}")
_LOG_BASE = re.compile(
    r" ?_ ?\{ ?([0-9]+|e) ?\}|_\(([0-9]+|e)\)"
    r"|(?: ?_ ?| base )([0-9]+)(?= [\w.]| ?(?:[^\W\d]|[(\[{√\\|]))"
    r"|_(2|10|e)"  # as in TeX, log_28 and log_20.5 are to base 2
    r"|(2|10)(?![0-9.,])|([0-9]+(?=\()|e(?![^\W\d]))"
)
_WORD = re.compile(r"\\?[^\W\d_](?:\w|(?<=_)\{\w*\})*")
# An x multiplies in 2x3 and 2 x -3, but 2x-3 is algebra.
_OPERAND_AHEAD = re.compile(r". ?[\w.(\[{√\\]|(?<= ). [+-][\w.(]")
_DOT_PRODUCT = re.compile(r"\. ?(?:[^\W\d_]|\()")  # w1.x1, as it is written by hand
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_SIGNS = {
    (sign, spaced): Token(sign, sign, spaced)
    for sign in "+-*/^%()[]{}|,!"
    for spaced in (False, True)
}
_OPERAND_ENDS = {"number", "constant", "symbol", ")", "]", "}", "%", "!"}
_DIGIT_FOR = {**dict.fromkeys("OoОоΟο", "a zero (0)"), **dict.fromkeys("lI", "a one (1)")}
_IN_NUMERAL = "0123456789.," + "".join(_DIGIT_FOR)
_MULTIPLIER = re.compile(r"(?i)k|(?-i:M)|(?:hundred|thousand|lakh|lac|crore|[mb]illion)s?")

HEDGE = re.compile(r"(?i)(?<![^\W\d])(?:or|to|and|between|maybe)(?![^\W\d])")
ONE_ANSWER = "Give one answer, not a list, a range or a choice of answers."
INEQUALITY = "Give one value, not an inequality."
PLUS_OR_MINUS = "Give one value, without ±."
RATIO = "A ratio could mean two things. Type a fraction such as 3/4, or a decimal."
_NOT_FINITE = "The answer must be a finite number."
_EXPLANATIONS = {
    **dict.fromkeys("<>≤≥≠≦≧⩽⩾", INEQUALITY),
    **dict.fromkeys("±∓", PLUS_OR_MINUS),
    **dict.fromkeys(["∞", "inf", "infinity", "nan"], _NOT_FINITE),
    **dict.fromkeys([";", "&"], ONE_ANSWER),
    ":": RATIO,
    ".": "A dot is out of place. Write decimals like 0.5, and use * to multiply.",
    "=": "An equals sign is inside brackets. Check that every bracket is closed.",
}


def tokenise(text: str, vocabulary: Vocabulary, *, whole: bool = False) -> list[Token]:
    """The tokens of the text, closed by END."""
    numeral = _WITH_COMMAS
    if "," in text and _TAKES_ARGUMENTS.search(text):
        numeral = _WITHOUT_COMMAS  # math.log(8,2) is not the logarithm of 8.2
    has_angles = _TRIGONOMETRY.search(text)
    tokens: list[Token] = []
    at, spaced = 0, False
    while at < len(text):
        char = text[at]
        if char == " ":
            at, spaced = at + 1, True
            continue
        if char in "0123456789" and (match := _SIMPLE_NUMERAL.match(text, at)):
            token, at = _simple_number(match, spaced), match.end()
        elif char in "0123456789.," and (match := numeral.match(text, at)):
            token, at = _number(match, vocabulary, spaced, whole=whole)
        elif has_angles and (match := _DEGREES.match(text, at)):
            token, at = Token("°", "°", spaced), match.end()
        elif char == "*" and text.startswith("**", at):
            token, at = _SIGNS["^", spaced], at + 2
        elif sign := _SIGNS.get((char, spaced)):
            token, at = sign, at + 1
        else:
            after_operand = bool(tokens) and tokens[-1].kind in _OPERAND_ENDS
            token, at = _name(text, at, vocabulary, spaced, after_operand=after_operand)
        tokens.append(token)
        spaced = False
        if len(tokens) > MAX_TOKENS:
            raise too_long()
    tokens.append(END)
    return tokens


def _simple_number(match: re.Match[str], spaced: bool) -> Token:
    written, (before, after) = match[0], match.groups()
    value = Fraction(int(before + after), 10 ** len(after)) if after else Fraction(int(before))
    return Token("number", written, spaced, Node("number", (), written, value))


def _number(
    match: re.Match[str], vocabulary: Vocabulary, spaced: bool, *, whole: bool
) -> tuple[Token, int]:
    text, (written, exponent), end = match.string, match.groups(""), match.end()
    if " " in written:
        _check_not_mixed(text, match.start())
    e_is_symbol = "e" in vocabulary.symbols or "E" in vocabulary.symbols
    if e_is_symbol and written != "1" and re.match("[+-][1-9]", exponent):
        exponent, end = "", match.end(1)  # 2e-1 is then twice e, less one
    elif not exponent and not e_is_symbol and "e" in text[end : end + 2].lower():
        _check_not_broken_exponent(written, text[end:])
    if written[-1] == "." and not exponent and text[end : end + 1] == "(":
        raise Unreadable("Recurring decimals are not read. Type a fraction, or enough digits.")
    node = read_numeral(written, exponent, whole=whole)
    return Token("number", text[match.start() : end], spaced, node), end


def _check_not_mixed(text: str, start: int) -> None:
    if (both := _MIXED_OR_GROUPED.match(text, start)) and int(both[2]) < int(both[3]):
        first, top, bottom = both.groups()
        raise Unreadable(
            f"{both[0]} could mean two things. Type {first}+{top}/{bottom} or "
            f"{first}{top}/{bottom}."
        )


def _check_not_broken_exponent(written: str, rest: str) -> None:
    """Tell 2e, which is a product, from scientific notation that was spaced out or cut short."""
    spaced_out = _BROKEN_EXPONENT.match(rest) and not _SPACED_SUM.match(rest)
    cut_short = rest == "E" or (rest == "e" and "." in written)
    if spaced_out or cut_short or (written == "1" and re.match("[eE](?![a-zA-Z])", rest)):
        raise Unreadable(
            f"The e after {written} could be a power of ten or the constant. "
            f"Type it like {written}e-3, with no spaces, or like {written}*e."
        )


def _name(
    text: str, at: int, vocabulary: Vocabulary, spaced: bool, *, after_operand: bool
) -> tuple[Token, int]:
    char = text[at]
    if char in _ROOTS:
        return Token("function", _ROOTS[char], spaced), at + 1
    for command in (r"\frac", r"\binom"):
        if text.startswith(command, at):
            return Token("frac", command, spaced), at + len(command)
    if python := _PYTHON_NAME.match(text, at):
        return _python_name(python, vocabulary, spaced), python.end()
    if spaced and (hedge := HEDGE.match(text, at)) and hedge[0] not in vocabulary.symbols:
        raise Unreadable(ONE_ANSWER)
    found = vocabulary.match(text, at)
    if not found and _COUNT_LETTER.match(text, at):
        return Token("function", _COUNTS[char.lower()], spaced), at + 1
    infix = after_operand and _COUNT_INFIX.match(text, at)
    if infix and (not found or infix[0] == "choose") and _has_operand(text, infix, vocabulary):
        return Token("infix", _COUNTS[char.lower()], spaced), infix.end()
    if found:
        (kind, name), end = found
        if kind != "function":
            leaf = Node("symbol", (), name) if kind == "symbol" else Node(name)
            return Token(kind, text[at:end], spaced, leaf), end
        return _logarithm(text, end, spaced) if name == "log" else (Token(kind, name, spaced), end)
    if char in "xXхХ" and after_operand and _OPERAND_AHEAD.match(text, at):
        return _SIGNS["*", spaced], at + 1
    if vocabulary.symbols and after_operand and _DOT_PRODUCT.match(text, at):
        return _SIGNS["*", spaced], at + 1
    raise _unknown(text, at, vocabulary)


def _has_operand(text: str, infix: re.Match[str], vocabulary: Vocabulary) -> bool:
    """nCk counts, but 2 Cats and 5 Pens are words."""
    following = vocabulary.match(text, infix.end())
    is_word = text[infix.end() : infix.end() + 1].isalpha()
    return not is_word or (following is not None and following[0][0] == "symbol")


def _python_name(match: re.Match[str], vocabulary: Vocabulary, spaced: bool) -> Token:
    name = (match[1] or match[2]).lower()
    if name in ("e", "pi"):
        return Token("constant", name, spaced, Node(name))
    if name in PYTHON_FUNCTIONS:
        return Token("python", name, spaced)
    name = {"maximum": "max", "minimum": "min"}.get(name, name)
    (kind, meaning), end = vocabulary.match(name, 0) or (("", ""), 0)
    if kind == "function" and end == len(name) and name != "root":
        return Token("function", meaning, spaced)
    raise UnknownName(f"“{match[0][:30]}” is not read here. Work it out first.")


def _logarithm(text: str, end: int, spaced: bool) -> tuple[Token, int]:
    based = _LOG_BASE.match(text, end)
    if not based:
        raise UnknownName("log could be to base 2, e or 10. Type log2(…), ln(…) or log10(…).")
    base = "".join(based.groups(""))
    if base == "e":
        return Token("function", "ln", spaced), based.end()
    return Token("function", "log", spaced, read_numeral(base, "", whole=True)), based.end()


def _unknown(text: str, at: int, vocabulary: Vocabulary) -> Unreadable:
    word = next((word[0] for word in _WORD.finditer(text) if word.start() <= at < word.end()), "")
    if HEDGE.fullmatch(word):
        return Unreadable(ONE_ANSWER)
    if letter := _letter_for_digit(text, at, vocabulary):
        return UnknownName(
            f"“{letter}” is a letter. In a number it should be {_DIGIT_FOR[letter]}."
        )
    if explanation := _EXPLANATIONS.get(word.lower() or text[at]):
        return UnknownName(explanation)
    shown = f"“{word[:30] or text[at]}”" if text[at].isprintable() else "A hidden character"
    if not word:
        return StrayText(f"{shown} cannot be read here. Leave it out.", text[at])
    if vocabulary.symbols:
        allowed = ", ".join(vocabulary.symbols)
        return UnknownName(f"{shown} is not a symbol of this question. Use only {allowed}.")
    has_digits = any(map(str.isdigit, text.replace(word, "")))
    advice = "Leave out any words." if has_digits else "Type a number, like 0.73 or 8/11."
    if has_digits and _MULTIPLIER.fullmatch(word):  # leaving it out would change the value
        advice = "Write the number out in full."
    return StrayText(f"{shown} is not a number or a function. {advice}", word)


def _letter_for_digit(text: str, at: int, vocabulary: Vocabulary) -> str:
    """The letter that stands for a digit in a numeral such as O.277 or l0, if there is one."""
    before, after = text[:at].rstrip(_IN_NUMERAL), text[at:].lstrip(_IN_NUMERAL)
    numeral = text[len(before) : len(text) - len(after)]
    if text[at] not in _IN_NUMERAL or before[-1:].isalpha():
        return ""
    if after[:1].isalpha() and numeral[-1].isalpha():  # 5oz
        return ""
    if vocabulary.symbols and "." not in numeral:  # l2 is more likely a wrong symbol
        return ""
    if numeral != text and not any(map(str.isdigit, numeral)):
        return ""
    return next((char for char in numeral if char in _DIGIT_FOR), "")
