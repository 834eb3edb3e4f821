"""A precedence parser that refuses whatever two readers could take in two ways."""

from collections.abc import Container

from grading.limits import MAX_DEPTH, Unreadable, too_deep
from grading.reader.names import Vocabulary
from grading.reader.python import PYTHON_FUNCTIONS
from grading.reader.tokens import INEQUALITY, ONE_ANSWER, PLUS_OR_MINUS, Token, tokenise
from grading.reader.tree import Node, has_percent, integer, is_integer, unsigned

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_LEAVES = {"number", "constant", "symbol"}
_OPERAND_STARTS = {*_LEAVES, *_CLOSERS, "function", "python", "frac"}
_BIND_TIGHTLY = {"^", "/", "function"}  # so what follows them is never a mixed number
_TRIGONOMETRY = {"sin", "cos", "tan"}
_LOGARITHMS = {"ln", "log"}


def parse(text: str, vocabulary: Vocabulary, *, whole: bool = False) -> Node:
    """The tree of all of the normalised text."""
    parser = _Parser(tokenise(text, vocabulary, whole=whole))
    tree = parser.sum()
    if parser.next.kind != "end":
        raise parser.unexpected()
    return tree


def _ambiguous(example: str, one: str, other: str) -> Unreadable:
    return Unreadable(
        f"Something like {example} could mean two things. Add brackets, as in {one} or {other}."
    )


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.next = tokens[0]
        self.depth = 0
        self.in_bars = False
        self.in_angle = False

    def take(self) -> Token:
        token = self.next
        self.at += 1
        self.next = self.tokens[self.at]
        return token

    def ahead(self, offset: int) -> Token:
        return self.tokens[min(self.at + offset, len(self.tokens) - 1)]

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise too_deep()

    def at_operand(self) -> bool:
        return self.next.kind in _OPERAND_STARTS or (self.next.kind == "|" and not self.in_bars)

    def sum(self) -> Node:
        node = self.product()
        while self.next.kind in ("+", "-"):
            self.check_signs()
            node = Node(self.take().kind, (node, self.product()))
        return node

    def check_signs(self) -> None:
        if self.next.kind != "+":
            return
        second, third = self.ahead(1), self.ahead(2)
        joined_minus = second.kind == "-" and not second.spaced
        if (second.kind, third.kind) == ("/", "-") or (
            joined_minus and (third.spaced or self.at == 0)
        ):
            raise Unreadable(PLUS_OR_MINUS)
        if second.kind == "+":
            raise Unreadable("Two plus signs are side by side. Leave one out.")

    def product(self) -> Node:
        depth = self.depth
        node = self.signed()
        while True:
            if self.next.kind == "*":
                self.take()
                node = Node("*", (node, self.signed()))
            elif self.next.kind == "/":
                self.take()
                self.descend()
                node = self.quotient(node, self.signed())
            elif self.at_operand():
                self.check_implicit_factor()
                node = Node("*", (node, self.power()))
            else:
                self.depth = depth
                return node

    def quotient(self, top: Node, bottom: Node) -> Node:
        if self.tokens[self.at - 1].kind == "%" and not has_percent(top):
            raise _ambiguous("1/2%", "(1/2)%", "1/(2%)")
        if self.at_operand() and not (is_integer(bottom) and self.weights_a_logarithm()):
            raise _ambiguous("1/2(4)", "(1/2)*4", "1/(2*4)")
        return Node("/", (top, bottom))

    def weights_a_logarithm(self) -> bool:
        """Entropy is written -3/8 log2(3/8), and nobody means the logarithm to divide."""
        fraction = [token.text for token in self.tokens[self.at - 3 : self.at]]
        argument = [self.ahead(offset).text for offset in range(1, 6)]
        is_set_apart = self.next.spaced or argument == ["(", *fraction, ")"]
        return self.next.text in _LOGARITHMS and is_set_apart

    def check_implicit_factor(self) -> None:
        before = self.tokens[self.at - 1]
        if before.kind == "%":
            raise Unreadable("Something follows the % sign. Give one value, or use * to multiply.")
        if self.next.kind != "number":
            return
        if before.kind == "number":
            raise Unreadable(
                f"{before.text} and {self.next.text} are two numbers side by side. "
                "Give one, or put a sign between them."
            )
        is_clear = before.kind in (")", "]", "!") or self.ahead(1).kind == "^"
        if not (is_clear and self.next.text[0].isdigit()):
            raise Unreadable(f"Put a sign before {self.next.text}: * to multiply or ^ for a power.")

    def signed(self) -> Node:
        if self.next.kind not in ("+", "-"):
            return self.power()
        self.check_signs()
        sign = self.take().kind
        node = self.nested()
        return Node("negate", (node,)) if sign == "-" else node

    def nested(self) -> Node:
        self.descend()
        node = self.signed()
        self.depth -= 1
        return node

    def power(self) -> Node:
        node = self.counted()
        if self.next.kind == "^":
            if node.kind == "mixed" and self.tokens[self.at - 1].kind == "number":
                raise _ambiguous("1 1/2^2", "(1 1/2)^2", "1+1/(2^2)")
            self.take()
            node = Node("^", (node, self.exponent(node)))
        if self.next.kind == "%":
            self.take()
            node = Node("percent", (node,))
        elif self.next.kind == "°" and self.in_angle:
            self.take()
            node = Node("degrees", (node,))
        return node

    def counted(self) -> Node:
        """An atom, or one that counts: 5! or 5C2."""
        start = self.at
        node = self.atom()
        if self.next.kind == "infix":
            node = Node(self.take().text, (node, self.atom()))
            self.check_count_is_set_apart(start)
        elif self.next.kind == "!":
            if self.take().spaced:
                raise Unreadable(f"{INEQUALITY} A factorial has no space before its !.")
            if self.next.kind == "!":
                raise Unreadable("A double factorial is not read. Multiply it out, as in 5*3*1.")
            node = Node("factorial", (node,))
        return node

    def check_count_is_set_apart(self, start: int) -> None:
        """People write 2nCn and n-1Ck-1 for counts of 2n and of n - 1."""
        count = self.tokens[start : self.at]
        before, after = self.tokens[start - 1], self.next
        joins = {"^", *_LEAVES}
        if any(token.kind == "symbol" for token in self.tokens):
            joins |= {"+", "-"} if start > 1 else set()
        is_spaced_out = any(token.kind == "infix" and token.spaced for token in count)
        if (before.kind in joins and (is_spaced_out or not count[0].spaced)) or (
            after.kind in _LEAVES | {"+", "-"}
            and (is_spaced_out or not after.spaced)
            and (after.kind in _LEAVES or any(token.kind == "symbol" for token in count))
        ):
            raise _ambiguous("2nCk-1", "C(2n, k-1)", "2*C(n, k) - 1")

    def exponent(self, base: Node) -> Node:
        first = self.next
        node = self.nested()
        if self.tokens[self.at - 1].kind == "%":
            raise _ambiguous("2^3%", "(2^3)%", "2^(3%)")
        if first.kind not in _CLOSERS and self.at_operand() and not self.next.spaced:
            # x^2y and p^k(1-p) are products by custom. e^2x and e^-2(x+1) have no custom.
            is_monomial = first.kind == "number" and base.kind not in ("number", "e")
            if first.kind == "-" or (self.next.kind in _LEAVES and not is_monomial):
                raise _ambiguous("e^2x", "e^(2x)", "(e^2)*x")
        return node

    def atom(self) -> Node:
        kind = self.next.kind
        if kind == "number":
            return self.number()
        if kind in _LEAVES:
            return self.take().node
        if kind in _CLOSERS:
            return self.bracketed()[0]
        if kind == "function":
            return self.call()
        if kind == "python":
            builders = PYTHON_FUNCTIONS[self.next.text]
            args = self.arguments(self.take().text, builders)
            return builders[len(args)](*args)
        if kind == "frac":
            operation = "/" if self.take().text == r"\frac" else "binomial"
            return Node(operation, (self.braced(), self.braced()))
        if kind == "|":
            return Node("abs", self.bracketed())
        raise self.unexpected()

    def number(self) -> Node:
        """A number, or a mixed number such as 1 1/2."""
        whole = self.take().node
        if self.next.kind == "number" and self.next.spaced:
            pattern, places = ["number", "/", "number"], (0, 2)
        elif self.next.text == r"\frac":
            pattern, places = ["frac", "{", "number", "}", "{", "number", "}"], (2, 5)
        else:
            return whole
        if [self.ahead(offset).kind for offset in range(len(pattern))] != pattern:
            return whole
        top, bottom = (self.ahead(offset).node for offset in places)
        if not all(map(is_integer, (whole, top, bottom))):
            return whole
        if top.value >= bottom.value or self.tokens[self.at - 2].kind in _BIND_TIGHTLY:
            return whole
        for _ in pattern:
            self.take()
        return Node("mixed", (whole, top, bottom), "", whole.value + top.value / bottom.value)

    def bracketed(self, *, several: bool = False) -> tuple[Node, ...]:
        opener = self.take().kind
        closer = _CLOSERS.get(opener, opener)
        outer, self.in_bars = self.in_bars, opener == "|"
        self.descend()
        nodes = [self.sum()]
        while several and self.next.kind == ",":
            self.take()
            nodes.append(self.sum())
        if self.next.kind == "end":
            raise Unreadable(f"A {opener} is never closed. Add the missing {closer}.")
        if self.next.kind != closer:
            raise self.unexpected()
        self.take()
        self.depth -= 1
        self.in_bars = outer
        return tuple(nodes)

    def braced(self) -> Node:
        if self.next.kind != "{":
            raise Unreadable(r"A top and a bottom are needed, as in \frac{8}{11} or \binom{5}{2}.")
        return self.bracketed()[0]

    def arguments(self, name: str, counts: Container[int]) -> tuple[Node, ...]:
        args = self.bracketed(several=True) if self.next.kind in _CLOSERS else ()
        if len(args) not in counts:
            raise Unreadable(f"Check what {name} is given: in brackets, with commas between.")
        return args

    def call(self) -> Node:
        function = self.take()
        name = function.text
        if name in ("max", "min"):
            return Node(name, self.arguments(name, range(2, 10)))
        if name in ("binomial", "permutations"):
            return Node(name, self.arguments(name, (2,)))
        if name in _TRIGONOMETRY:
            return self.trigonometric(name)
        if self.next.kind in _CLOSERS:
            is_square = self.next.kind == "["
            (argument,) = self.bracketed()
            if name == "sqrt" and is_square and self.next.kind == "{":
                return Node("root", (self.braced(), argument))
        else:
            argument = self.bare_argument(name)
        if name == "cbrt":
            return Node("root", (argument, integer(3)))
        return Node(name, (argument, function.node) if name == "log" else (argument,))

    def trigonometric(self, name: str) -> Node:
        """By custom sin^2 x is the square of sin x, but sin^-1 x is its inverse."""
        power = None
        if self.next.kind == "^":
            self.take()
            if not is_integer(power := self.atom() if self.at_operand() else Node("")):
                raise Unreadable(f"Inverse functions are not read. For a power, type {name}(x)^2.")
        outer, self.in_angle = self.in_angle, True
        angle = self.bracketed()[0] if self.next.kind in _CLOSERS else self.bare_argument(name)
        self.in_angle = outer
        node = Node(name, (angle,))
        return Node("^", (node, power)) if power else node

    def bare_argument(self, name: str) -> Node:
        """The 2 of `ln 2`, provided that it is clear where the argument stops."""
        first = self.next
        shown = "log2" if name == "log" else name
        if not self.at_operand() and first.kind != "-":
            raise Unreadable(f"A function has nothing to work on. Type it like {shown}(8).")
        argument = self.nested()
        if self.at_operand() and self.next.kind != "function":
            raise _ambiguous(f"{shown} 2π", f"{shown}(2π)", f"{shown}(2)*π")
        if self.next.kind == "/" and self.ahead(1).kind != "function":
            # √3/2 and sqrt 2/2 are halves by custom, and the spaces of ln2 / 2 say as much.
            is_surd = name == "sqrt" and unsigned(argument).text != "1"
            is_rationalised = is_surd and self.ahead(1).node == argument
            if not (is_rationalised or (not first.spaced and (is_surd or self.next.spaced))):
                raise _ambiguous(f"{shown} 3/2", f"{shown}(3/2)", f"{shown}(3)/2")
        return argument

    def unexpected(self) -> Unreadable:
        kind = self.next.kind
        before = self.tokens[self.at - 1].text if self.at else ""
        if kind == ",":
            return Unreadable(f"{ONE_ANSWER} A decimal comma takes no space after it.")
        if kind == "end":
            return Unreadable(f"The answer stops short: something must follow “{before}”.")
        if kind in _CLOSERS.values() and before not in ("+", "-", "*", "/", "^", *_CLOSERS):
            return Unreadable(f"The bracket {kind} has no partner. Check the brackets.")
        place = f"follow “{before}”" if before else "start an answer"
        return Unreadable(f"“{self.next.text}” cannot {place}. A number may be missing.")
