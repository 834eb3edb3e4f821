"""What an import has to say about a question."""


class Unsuitable(Exception):
    """The question is skipped. The message says why."""


class Losses:
    """What was lost or changed on the way, each said once."""

    def __init__(self) -> None:
        self.sentences: dict[str, None] = {}

    def note(self, sentence: str) -> None:
        self.sentences[sentence] = None
