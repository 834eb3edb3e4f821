"""Changes one place in a YAML source, and leaves every other character as it was.

Each change is read back and compared with the same change made to plain data, so a layout that
these splices do not foresee is refused and never corrupted.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from quizbank.authoring.form.writing import Value, after_key, block_text, entries, one_line
from quizbank.engine import TemplateError
from quizbank.engine.document import Entries, Items, Node, Scalar, parse
from quizbank.site.refusal import Refused

Path = tuple[str | int, ...]
Span = tuple[int, int]


def plain(node: Node) -> Any:
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Items):
        return [plain(item) for item in node.items]
    return {key: plain(value) for key, value in node.values.items()}


class Source:
    """Each change returns the new text, or raises `Refused`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = parse(text, [])

    def find(self, path: Path) -> Node | None:
        node: Node | None = self.root
        for step in path:
            if isinstance(node, Entries) and isinstance(step, str):
                node = node.values.get(step)
            elif isinstance(node, Items) and isinstance(step, int) and step < len(node.items):
                node = node.items[step]
            else:
                return None
        return node

    def put(self, path: Path, value: Value, *, after: Sequence[str] = ()) -> str:
        """Replace a value, or add it. A new key follows the last of `after` that is there."""
        parent, step = self.find(path[:-1]), path[-1]
        if not isinstance(parent, Entries | Items) or not self._spans(parent):
            whole: Value = {step: value} if isinstance(step, str) else [value]
            return self.put(path[:-1], whole, after=after)

        def change(data: Any) -> None:
            if isinstance(step, int):
                data[step : step + 1] = [value]
            else:
                data[step] = value

        if old := self.find(path):
            return self._checked(self._replaced(parent, step, old, value), path, change)
        return self._checked(self._added(parent, step, value, after), path, change)

    def remove(self, path: Path) -> str:
        parent, step = self._parent(path), path[-1]
        spans = self._spans(parent)
        if len(spans) == 1 and len(path) > 1:
            return self.remove(path[:-1]) if isinstance(path[-2], str) else self.put(path[:-1], {})
        if len(spans) == 1:
            raise Refused("A question cannot be empty.")
        return self._checked([self._without(parent, step)], path, lambda data: data.pop(step))

    def rename(self, path: Path, name: str) -> str:
        parent, old = self._parent(path), str(path[-1])
        assert isinstance(parent, Entries)
        if name != old and name in parent.values:
            raise Refused(f"`{name}` is taken. Choose another name.")
        text = self._splice(parent.key_spans[old], one_line(name, in_brackets=True))
        return self._checked([text], path, lambda data: data.update({name: data.pop(old)}))

    def swap(self, path: Path, other: str | int) -> str:
        """Exchange two entries, each with the comments above it."""
        parent, step = self._parent(path), path[-1]
        spans = (self._spans(parent)[each] for each in (step, other))
        first, second = sorted(spans if parent.flow else map(self._with_comments, spans))
        between = self.text[first[1] : second[0]]
        swapped = self.text[slice(*second)] + between + self.text[slice(*first)]

        def change(data: Any) -> None:
            if isinstance(data, list):
                data[int(step)], data[int(other)] = data[int(other)], data[int(step)]

        return self._checked([self._splice((first[0], second[1]), swapped)], path, change)

    def _parent(self, path: Path) -> Entries | Items:
        parent = self.find(path[:-1])
        assert isinstance(parent, Entries | Items)
        return parent

    def _checked(
        self, texts: Iterator[str] | list[str], path: Path, change: Callable[[Any], object]
    ) -> str:
        expected = inner = plain(self.root)
        for step in path[:-1]:
            inner = inner[step]
        change(inner)
        for text in texts:
            with suppress(TemplateError):
                if plain(parse(text, [])) == expected:
                    return text
        raise Refused("The form cannot make that change here. Make it under YAML.")

    def _spans(self, parent: Entries | Items) -> dict[str | int, Span]:
        """Each entry, from its key or dash to the end of its value."""
        if isinstance(parent, Entries):
            return {key: (parent.key_spans[key][0], it.end) for key, it in parent.values.items()}
        return {
            place: (item.start if parent.flow else self.text.rfind("-", 0, item.start), item.end)
            for place, item in enumerate(parent.items)
        }

    def _replaced(
        self, parent: Entries | Items, step: str | int, old: Node, new: Value
    ) -> Iterator[str]:
        if parent.flow:
            yield self._splice((old.start, old.end), one_line(new, in_brackets=True))
            return
        start = self._spans(parent)[step][0]
        indent = self._column(start)
        opener = (
            self.text.index(":", parent.key_spans[str(step)][1])
            if isinstance(parent, Entries)
            else start
        )
        span = opener + 1, self._line_end(old.end)
        forms = [after_key(new, indent), f" {one_line(new)}"]
        if isinstance(old, Scalar) and old.is_block and isinstance(new, str) and new:
            forms.insert(0, f" {block_text(new, indent + 2)}")
        for form in forms:
            first, newline, rest = form.partition("\n")
            yield self._splice(span, first + self._comment(old) + newline + rest)

    def _added(
        self, parent: Entries | Items, step: str | int, value: Value, after: Sequence[str]
    ) -> Iterator[str]:
        spans = self._spans(parent)
        start, end = max([spans[key] for key in after if key in spans] or spans.values())
        if parent.flow:
            key = f"{one_line(step, in_brackets=True)}: " if isinstance(step, str) else ""
            yield self._splice((end, end), f", {key}{one_line(value, in_brackets=True)}")
            return
        indent, end = self._column(start), self._line_end(end)
        gap = "\n\n" if parent is self.root and "\n" in after_key(value, 0) else "\n"
        (entry,) = entries({step: value} if isinstance(step, str) else [value], indent)
        yield self._splice((end, end), gap + " " * indent + entry)
        opener = f"{step}:" if isinstance(step, str) else "-"
        yield self._splice((end, end), f"\n{' ' * indent}{opener} {one_line(value)}")

    def _without(self, parent: Entries | Items, step: str | int) -> str:
        spans = self._spans(parent)
        start, end = spans[step]
        later = [span for span in spans.values() if span > (start, end)]
        if parent.flow:
            before = max((each for _, each in spans.values() if each <= start), default=start)
            return self._splice((start, later[0][0]) if later else (before, end), "")
        node = parent.values[str(step)] if isinstance(parent, Entries) else parent.items[int(step)]
        line_start, end = start - self._column(start), self._line_end(end)
        if comment := self._comment(node).strip():
            return self._splice((start, end), comment)
        if self.text[line_start:start].strip():  # it shares its line with a dash
            return self._splice((start, len(self.text) - len(self.text[end:].lstrip())), "")
        stood_apart = (
            self.text[:line_start].endswith("\n\n") and not self.text[end : end + 2].strip()
        )
        return self._splice((line_start - stood_apart, end + 1), "")

    def _comment(self, node: Node) -> str:
        """The comment on a value's own line, with the spaces before it."""
        if isinstance(node, Scalar) and node.is_block:
            rest = self.text[node.start : self._line_end(node.start)].lstrip("|>+-0123456789")
        else:
            rest = self.text[node.end : self._line_end(node.end)]
        is_value = isinstance(node, Scalar) and node.cut_short
        return rest if rest.strip() and not is_value else ""

    def _with_comments(self, span: Span) -> Span:
        start = span[0] - self._column(span[0])
        comment = " " * self._column(span[0]) + "#"
        while start and self.text.startswith(comment, above := start - 1 - self._column(start - 1)):
            start = above
        return start, self._line_end(span[1])

    def _column(self, place: int) -> int:
        return place - self.text.rfind("\n", 0, place) - 1

    def _line_end(self, place: int) -> int:
        return f"{self.text}\n".index("\n", place)

    def _splice(self, span: Span, new: str) -> str:
        return self.text[: span[0]] + new + self.text[span[1] :]
