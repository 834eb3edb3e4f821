"""What the form calls each key, in the order that it shows them.

The keys themselves come from `engine.schema`. One that has no words here still gets its field.
"""

from dataclasses import dataclass

from quizbank.bank.models import DIFFICULTIES
from quizbank.engine.template import DEFAULT_DIFFICULTY


@dataclass(frozen=True)
class Words:
    label: str
    help: str = ""
    example: str = ""
    one: str = ""  # what one entry of a list is called
    folded: bool = False  # under "More", unless it is a list with entries
    choices: tuple[tuple[str, str], ...] = ()


def _more(label: str, help: str = "", example: str = "", one: str = "") -> Words:
    return Words(label, help, example, one, folded=True)


# By key. The list that it stands in, or the kind of its part, may come first.
WORDS = {
    "title": Words("Title", example="Made from the wording"),
    "topic": Words("Topic"),
    "tags": _more("Tags", "The skills that it exercises, with commas between.", "recall, f1"),
    "difficulty": Words(
        "Difficulty",
        folded=True,
        choices=tuple(
            ("" if n == DEFAULT_DIFFICULTY else str(n), name) for n, name in DIFFICULTIES.items()
        ),
    ),
    "id": _more("File name", "Names the question in downloads. It is fixed once published."),
    "variables": Words(
        "Drawn numbers",
        "Each student then gets different numbers.",
        one="drawn number",
    ),
    "require": Words(
        "Conditions", "Numbers that break one are drawn again.", "a > b", one="condition"
    ),
    "question": Words("Wording", example="What students read first. You can paste a picture here."),
    "parts": Words("Parts", one="part"),
    "parts.name": _more("Name", "Later parts and the solution use it to mean this answer."),
    "steps.name": _more("Name", "Later steps use it to mean this answer."),
    "mistakes.name": _more("Name", "Dashboards count mistakes of one name together."),
    "kind": Words("Students answer with"),
    "ask": Words("What to ask", example="What is the accuracy?"),
    "symbols": Words("Letters in the formula", "With commas between.", "w, b"),
    "answer": Words(
        "Right answer", "A value, or a calculation with the names of drawn numbers.", "a / (a + b)"
    ),
    "vector.answer": Words("Right answer", "A list, or a list of rows.", "[a, 2 * b]"),
    "formula.answer": Words("Right answer", "In those letters and any drawn numbers.", "2 * a * w"),
    "accept": Words("Right answers", "One to a line. Case, spacing and hyphens do not matter."),
    "decimals": Words("decimal places"),
    "significant": Words("significant figures"),
    "tolerance": Words("either side of the answer"),
    "options": Words("Options", "Students see them shuffled.", one="option"),
    "correct": Words("Right"),
    "text": Words("Text"),
    "pairs": Words("Pairs", "Students see both sides shuffled.", one="pair"),
    "left": Words("Item", example="Item"),
    "right": Words("Its match", example="Its match"),
    "extra": Words("Matches that fit no item", one="wrong match"),
    "mistakes": Words(
        "Common mistakes", "A student who makes one is told what went wrong.", one="mistake"
    ),
    "value": Words("The answer that it gives", example="b / (a + b)"),
    "vector.value": Words("The answer that it gives", example="[2 * b, a]"),
    "text.value": Words("The words that it gives", "One spelling to a line."),
    "mistakes.feedback": Words("What to tell the student"),
    "feedback": _more("Feedback", "Students see it with the answer."),
    "label": _more("Label", "A few words for dashboards."),
    "when": _more("Only when", "A condition on the drawn numbers.", "a > b"),
    "may_coincide": _more("Keep numbers on which this mistake gives the right answer"),
    "reveals_key": _more("The feedback gives the answer away"),
    "steps": Words(
        "Steps", "Smaller questions, offered one by one to a student who is stuck.", one="step"
    ),
    "marks": _more("Marks", example="1"),
    "unit": _more("Unit", "Shown after the box.", "minutes"),
    "percent": _more("The answer is a percentage"),
    "plain": _more("Accept only a plain decimal, and no arithmetic"),
    "up_to_scale": _more("Any multiple of the answer is right"),
    "labels": _more("Names of the entries", "With commas between.", "w1, w2, b"),
    "ranges": _more("Where formulas are compared", example="0.05, 0.95", one="range"),
    "domain": _more("Lowest and highest sensible value", example="0, 1"),
    "show": _more("How many to show", "Drawn from the list. Leave it empty to show them all."),
    "shuffle": _more("Shuffle the options"),
    "follow_through": _more("Give marks for following on from a wrong earlier answer"),
    "constant_because": _more(
        "Why the answer hardly varies", "Only for an answer that is meant to stay the same."
    ),
    "standalone": Words(
        "May be set without the other parts",
        folded=True,
        choices=(("", "Unless it builds on one"), ("true", "Yes"), ("false", "No")),
    ),
    "hints": Words("Hints", "Shown one at a time, to a student who asks.", one="hint"),
    "parts.solution": _more("Working", "It follows the solution of the whole question."),
    "steps.solution": _more("Working", "Shown once the step is done."),
    "solution": Words("Solution", "Shown once the student has finished."),
}
_PLACES = {name: place for place, name in enumerate(WORDS)}

# Steps earn no marks and are never set alone, so these show only where they are written.
NOT_FOR_STEPS = {"marks", "standalone", "constant_because", "follow_through"}


def words_for(key: str, within: str, kind: str, *, required: bool = False) -> Words:
    plain = Words(key.replace("_", " ").capitalize(), one="entry", folded=not required)
    return WORDS.get(f"{within}.{key}") or WORDS.get(f"{kind}.{key}") or WORDS.get(key, plain)


def place_of(key: str, within: str) -> int:
    return _PLACES.get(f"{within}.{key}", _PLACES.get(key, _PLACES["accept"]))
