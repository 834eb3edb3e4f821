"""What a list of questions shows of a sound template, for half the cost of loading it."""

from dataclasses import dataclass

from quizbank.engine.document import Entries, Items, Node, parse
from quizbank.engine.faults import Fault
from quizbank.engine.template import Template, compile_tree

# Most of a template is in these, and nothing in its synopsis depends on them.
_DETAIL = ("require", "hints", "solution", "steps", "mistakes", "feedback")


@dataclass(frozen=True)
class Synopsis:
    id: str
    title: str
    topic: str
    difficulty: int
    tags: list[str]
    kinds: list[str]
    exam_types: list[str]  # what its parts can be set alone as
    pictures: list[str]

    @classmethod
    def of(cls, template: Template) -> "Synopsis":
        alone = [part for part in template.parts if part.stands_alone]
        return cls(
            id=template.id,
            title=template.title,
            topic=template.topic,
            difficulty=template.difficulty,
            tags=list(template.tags),
            kinds=[part.kind for part in template.parts],
            exam_types=sorted({part.exam_type for part in alone if part.exam_type}),
            pictures=[picture.name for picture in template.pictures],
        )

    @classmethod
    def read(cls, source: str) -> "Synopsis":
        """Only for a source that has passed the publish check, since this misses most faults."""
        faults: list[Fault] = []
        root = parse(source, faults)
        _drop_detail(root)
        return cls.of(compile_tree(root, source, faults))


def _drop_detail(node: Node) -> None:
    if isinstance(node, Items):
        for item in node.items:
            _drop_detail(item)
    elif isinstance(node, Entries):
        node.values = {key: value for key, value in node.values.items() if key not in _DETAIL}
        for key, value in node.values.items():
            if key != "variables":  # whose keys are the author's names
                _drop_detail(value)
