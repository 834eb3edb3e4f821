"""What the log keeps with an answer so that one student can be replayed alone."""

from dataclasses import dataclass, field

from grading.mastery import Belief, Pull, Shared


@dataclass(frozen=True, slots=True)
class Evidence:
    shared: Shared  # as the terms stood when the answer took effect
    item_pull: Pull = field(default_factory=Pull)
    topic_pull: Pull = field(default_factory=Pull)

    def dump(self) -> list[float]:
        item, topic = self.shared.item, self.shared.topic
        pulls = [
            round(number, 6)
            for pull in (self.item_pull, self.topic_pull)
            for number in (pull.precision, pull.shift)
        ]
        return [item.mean, item.variance, topic.mean, topic.variance, *pulls]

    @classmethod
    def load(cls, row: list[float]) -> "Evidence":
        return cls(shared_in(row), Pull(*row[4:6]), Pull(*row[6:8]))


def shared_in(row: list[float]) -> Shared:
    return Shared(Belief(row[0], row[1]), Belief(row[2], row[3]))
