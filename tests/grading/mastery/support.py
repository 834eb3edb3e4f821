"""Short ways to give a learner answers."""

from grading.mastery import TOPIC_PRIOR, Learner, Observation, Shared, item_prior, observe, standing

DAY = 86_400
START = 1_800_000_000


def terms(difficulty=2):
    return Shared(item_prior(difficulty), TOPIC_PRIOR)


class Student:
    """A learner with a clock, which moves a minute on with each question."""

    def __init__(self):
        self.learner = Learner()
        self.now = START

    def answer(self, *outcomes, template=None, topic="gini", difficulty=2, **details):
        """One question, with an outcome for each part. Four templates take turns by default."""
        self.now += 60
        template = template or f"{topic}-{self.learner.questions % 4}"
        for part, correct in enumerate(outcomes):
            observation = Observation(topic, template, f"part{part}", correct, self.now, **details)
            self.learner = observe(self.learner, terms(difficulty), observation).learner
        return self.standing(topic)

    def master(self, topic="gini", **details):
        """Answer rightly until the topic is mastered, and return how many answers that took."""
        for count in range(1, 100):
            if self.answer(True, topic=topic, **details).due_at:
                return count
        raise AssertionError(f"{topic} was never mastered")

    def standing(self, topic="gini"):
        return standing(self.learner, topic, self.now)


def random_history(rng, length):
    """(Shared, Observation) pairs of all kinds: spells of form, long gaps, several parts."""
    at, accuracy = START, 0.9
    for _ in range(length):
        if rng.random() < 0.03:
            accuracy = rng.choice([0.1, 0.6, 0.9, 1])
        at += rng.choice([0, 0.125, 60, 60, DAY, 20 * DAY, -DAY])
        topic = rng.choice(["gini", "ridge", "svm"])
        template = f"{topic}-{rng.randrange(4)}"
        for part in "abc"[: rng.randint(1, 3)]:
            correct = rng.random() < accuracy
            guess_chance = rng.choice([0, 0, 1 / 15, 0.25, 0.5, 1])
            mistake = "" if correct else rng.choice(["", "wrong-sign"])
            observation = Observation(topic, template, part, correct, at, guess_chance, mistake)
            yield terms(rng.randint(1, 3)), observation
