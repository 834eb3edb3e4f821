"""LaTeX for a tree. It is built from the tree alone, so no typed text passes through."""

from grading.reader.names import symbol_latex
from grading.reader.tree import Node, walk

_SUM, _NEGATIVE, _PRODUCT, _POWER, _ATOM = range(5)
_BINDING = {
    **{"+": _SUM, "-": _SUM, "negate": _NEGATIVE, "*": _PRODUCT},
    **dict.fromkeys(["/", "mixed", "percent", "^", "ln", "log", "exp", "tanh"], _POWER),
    **dict.fromkeys(["sin", "cos", "tan", "degrees", "factorial", "permutations"], _POWER),
}
_PATTERNS = {
    "e": r"\mathrm{e}",
    "pi": r"\pi",
    "/": r"\frac{%s}{%s}",
    "mixed": r"%s\tfrac{%s}{%s}",
    "binomial": r"\binom{%s}{%s}",
    "permutations": r"{}^{%s}\mathrm{P}_{%s}",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
}


def typeset(node: Node) -> str:
    kind, args, text, _ = node
    match kind:
        case "number":
            digits, _, power = text.partition("e")
            return rf"{digits} \times 10^{{{power}}}" if power else digits
        case "symbol":
            return symbol_latex(text)
        case "+" | "-":
            return f"{typeset(args[0])} {kind} {_at_least(_PRODUCT, args[1])}"
        case "*":
            left, right = _at_least(_NEGATIVE, args[0]), _at_least(_PRODUCT, args[1])
            return rf"{left}\,{right}" if _is_algebra(args[1]) else rf"{left} \times {right}"
        case "negate":
            return f"-{_at_least(_PRODUCT, args[0])}"
        case "percent":
            return rf"{_at_least(_ATOM, args[0])}\%"
        case "degrees":
            return rf"{_at_least(_ATOM, args[0])}^{{\circ}}"
        case "factorial":
            return f"{_at_least(_ATOM, args[0])}!"
        case "^":
            return f"{_at_least(_ATOM, args[0])}^{{{typeset(args[1])}}}"
        case "root":
            return rf"\sqrt[{{{typeset(args[1])}}}]{{{typeset(args[0])}}}"
        case "log":
            return rf"\log_{{{typeset(args[1])}}}{_bracketed(typeset(args[0]))}"
    if kind in _PATTERNS:
        return _PATTERNS[kind] % tuple(map(typeset, args))
    return f"\\{kind}{_bracketed(', '.join(map(typeset, args)))}"


def _at_least(binding: int, node: Node) -> str:
    """The node, in brackets if it binds more loosely than its place needs."""
    own = _PRODUCT if node.kind == "number" and "e" in node.text else _BINDING.get(node.kind, _ATOM)
    first = node
    while first.kind == "*":
        first = first.args[0]
    if first.kind == "negate":
        own = _NEGATIVE
    return typeset(node) if own >= binding else _bracketed(typeset(node))


def _is_algebra(factor: Node) -> bool:
    """Whether the factor reads well with no times sign before it, as in 2K(m - 1)."""
    while factor.kind in ("*", "^"):
        factor = factor.args[0]
    if factor.kind in ("+", "-"):
        return any(node.kind == "symbol" for node in walk(factor))
    return factor.kind in ("symbol", "pi", "sqrt", "ln", "log", "sin", "cos", "tan")


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)"
