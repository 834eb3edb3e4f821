from xml.etree import ElementTree

from quizbank.engine.expressions import Run
from quizbank.engine.text import Text


def html(source, *, inline=False, **scope):
    return Text(source, scope).html(scope, Run(), inline=inline)


def markdown(source, **scope):
    return Text(source, scope).markdown(scope, Run())


def tree(source, **scope):
    return ElementTree.fromstring(f"<root>{html(source, **scope)}</root>")


def shown(source, **scope):
    """The characters that a reader sees."""
    return "".join(tree(source, **scope).itertext()).replace("\u2061", "")
