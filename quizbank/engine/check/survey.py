"""Draws a template on seeds 0, 1, 2 and so on, and judges what comes out."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable

from quizbank.engine.check.guessing import Box, Guess, best_guess, is_echo
from quizbank.engine.check.rehearsal import Rehearsal
from quizbank.engine.check.report import Echo, Redraws, Report, key_spread
from quizbank.engine.drawing import MAX_TRIES, tries
from quizbank.engine.faults import DrawError, Fault, OverBudgetError, Rejection, TemplateError
from quizbank.engine.template import Template, load_template
from quizbank.engine.variant import Variant

DEFAULT_DRAWS = 1000
MAX_TRIES_A_DRAW = 20
GUESSABLE_SHARE = 1 / 3
MAX_FAILING_SEEDS = 10
MAX_SECONDS_A_DRAW = 0.025
_ECHOES_BY_CHANCE = 0.03
_SECONDS_TO_JUDGE_SPEED = 1.0
_DRAWS_FOR_A_CLOSE_CALL = 4000
_DRAWS_TO_MEET_EVERY_LINE = 200
_DRAWS_ALL_RENDERED = 400
_THEN_RENDER_EVERY = 3
_TRIES_TO_GIVE_UP_EARLY = 2000


def check_template(
    template: Template | str,
    *,
    draws: int = DEFAULT_DRAWS,
    seconds: float | None = None,
    clock: Callable[[], float] = time.monotonic,
    cpu_clock: Callable[[], float] = time.thread_time,
) -> Report:
    """Check a template or its source. One that cannot be checked within `seconds` is refused."""
    deadline = math.inf if seconds is None else clock() + seconds
    if isinstance(template, str):
        try:
            template = load_template(template)
        except TemplateError as error:
            return Report(error.faults)
    return _Survey(template, lambda: clock() > deadline, cpu_clock).run(draws)


class _Survey:
    def __init__(
        self, template: Template, out_of_time: Callable[[], bool], cpu_clock: Callable[[], float]
    ) -> None:
        self.template = template
        self.out_of_time = out_of_time
        self.cpu_clock = cpu_clock
        self.started = 0.0
        self.rehearsal = Rehearsal()
        self.faults: dict[int, Fault] = {}  # the first on each line stands for the rest
        self.failing_seeds: list[int] = []
        self.stopped = False
        self.seeds = 0
        self.drawn = 0
        self.tries = 0
        self.rejections: Counter[Rejection] = Counter()
        self.samples_seen: set[str] = set()
        self.keys: dict[str, list[object]] = {part.name: [] for part in template.parts}
        self.boxes: dict[str, list[Box]] = defaultdict(list)  # by part, one a seed
        self.echoes: Counter[tuple[str, str]] = Counter()

    def run(self, draws: int) -> Report:
        while self.seeds < draws and not self.stopped:
            if variant := self.draw_next():
                self.examine(variant)
            if self.seeds == 1:
                self.started = self.cpu_clock()  # the first draw may have paid for imports
            self.stop_if_hopeless(draws)
        if self.rejections.total() > max(MAX_TRIES, (MAX_TRIES_A_DRAW - 1) * self.seeds):
            self.refuse_low_yield()
        drawn, tried = self.drawn, self.tries
        redraws = tuple(
            Redraws(rejection.line, rejection.reason, count, count / tried)
            for rejection, count in self.rejections.most_common()
        )
        guess = None if self.faults else self.judge_guessing()
        if not self.faults and drawn >= _DRAWS_TO_MEET_EVERY_LINE:
            self.refuse_what_never_applies()
        return Report(
            faults=TemplateError([*self.template.slips, *self.faults.values()]).faults,
            template=self.template,
            draws=drawn,
            tries=tried,
            distinct_variants=len(self.samples_seen),
            keys=tuple(key_spread(name, keys) for name, keys in self.keys.items()),
            redraws=redraws,
            guess=guess,
            echoes=tuple(
                Echo(part, name, count / self.drawn)
                for (part, name), count in sorted(self.echoes.items())
                if count > _ECHOES_BY_CHANCE * max(self.drawn, DEFAULT_DRAWS)
            ),
            failing_seeds=tuple(self.failing_seeds),
        )

    def refuse(self, line: int, message: str, seed: int | None = None) -> None:
        self.faults.setdefault(line, Fault(line, message, seed))

    def fail(self, error: DrawError) -> None:
        seed = self.seeds - 1
        self.faults.setdefault(error.line, error.fault(seed))
        if seed not in self.failing_seeds:
            self.failing_seeds.append(seed)
        if isinstance(error, OverBudgetError) or len(self.failing_seeds) >= MAX_FAILING_SEEDS:
            self.stopped = True

    def draw_next(self) -> Variant | None:
        self.seeds += 1
        for outcome in tries(self.template, self.seeds - 1):
            self.tries += 1
            if isinstance(outcome, Variant):
                self.drawn += 1
                self.note_keys(outcome)
                return outcome
            if isinstance(outcome, DrawError):
                self.fail(outcome)
                return None
            self.rejections[outcome] += 1
        self.refuse_low_yield()
        return None

    def note_keys(self, variant: Variant) -> None:
        for part in variant.parts:
            if part.template.can_be_guessed:
                box = tuple((float(low), float(high)) for low, high in part.key_ranges)
                self.boxes[part.name].append(box)
                for name in self.template.question.names | part.template.ask.names:
                    if is_echo(variant.scope[name], box):
                        self.echoes[part.name, name] += 1

    def examine(self, variant: Variant) -> None:
        for part in variant.parts:
            self.keys[part.name].append(part.plain_key)
        self.samples_seen.add(repr(variant.samples))
        render = self.seeds <= _DRAWS_ALL_RENDERED or self.seeds % _THEN_RENDER_EVERY == 0
        for error in self.rehearsal.failures(variant, render=render):
            self.fail(error)
            if self.stopped:
                break

    def is_too_slow(self) -> bool:
        allowed = max(_SECONDS_TO_JUDGE_SPEED, MAX_SECONDS_A_DRAW * self.seeds)
        return self.cpu_clock() - self.started > allowed

    def stop_if_hopeless(self, draws: int) -> None:
        if self.stopped:
            return
        if self.tries > _TRIES_TO_GIVE_UP_EARLY + MAX_TRIES_A_DRAW * self.seeds:
            self.refuse_low_yield()
        elif self.is_too_slow() or (self.out_of_time() and self.seeds < draws):
            self.stopped = True
            self.refuse(
                1,
                f"The question is too slow to check: time ran out after {self.seeds:,} of "
                f"{draws:,} draws. Use smaller arrays, or conditions that are met more often.",
                self.seeds - 1,
            )

    def refuse_low_yield(self) -> None:
        self.stopped = True
        worst, count = self.rejections.most_common(1)[0]
        self.refuse(
            worst.line,
            f"Only {self.drawn:,} of {self.tries:,} tries gave a usable draw, and one in "
            f"{MAX_TRIES_A_DRAW} is needed. On {count:,} of them {worst.reason}. {worst.remedy}",
            self.seeds - 1,
        )

    def judge_guessing(self) -> Guess | None:
        """Refuse each part that one answer gets right too often, and give the best such answer."""
        if not self.template.samples:
            return None
        guesses = []
        for part in (part for part in self.template.parts if part.name in self.boxes):
            guess = best_guess(self.boxes[part.name], GUESSABLE_SHARE, part.name)
            while self.is_close_call(guess):
                wanted = min(4 * self.seeds, _DRAWS_FOR_A_CLOSE_CALL)
                while self.seeds < wanted and not self.out_of_time():
                    if self.draw_next() is None:
                        return None
                guess = best_guess(self.boxes[part.name], GUESSABLE_SHARE, part.name)
            if guess.share > GUESSABLE_SHARE:
                self.refuse(
                    part.line,
                    f"This part can be guessed: answering {', '.join(guess.numbers)} is right on "
                    f"{guess.share:.0%} of draws, and a third is the most allowed. Widen the "
                    "ranges or ask for more decimals. If the constant is the point, say why in "
                    "`constant_because`.",
                    guess.seed,
                )
            guesses.append(guess)
        return max(guesses, key=lambda guess: guess.share, default=None)

    def is_close_call(self, guess: Guess) -> bool:
        """Whether luck in the draws so far could have put the share on either side of a third."""
        if self.seeds >= _DRAWS_FOR_A_CLOSE_CALL or self.out_of_time():
            return False
        deviation = math.sqrt(GUESSABLE_SHARE * (1 - GUESSABLE_SHARE) / self.drawn)
        return abs(guess.share - GUESSABLE_SHARE) < 3 * deviation

    def refuse_what_never_applies(self) -> None:
        for line, reason in self.rehearsal.never_applied.items():
            self.refuse(line, f"This applies on no draw. {reason} Mend it or remove it.", seed=0)
