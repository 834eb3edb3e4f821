"""What the built-in bank promises as a whole. `quizbank check_templates` checks each template."""

import json
import re
from collections import Counter

import pytest
import yaml
from django.conf import settings

from quizbank import engine
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import publish

TOPICS = yaml.safe_load((settings.FIXTURES_DIR / "topics.yaml").read_bytes())
each_topic = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic["slug"])


@pytest.fixture(scope="module")
def bank():
    paths = sorted(settings.FIXTURES_DIR.glob("questions/*/*.yaml"))
    return {path: engine.load_template(path.read_text("utf-8")) for path in paths}


def is_numeric(template):
    return any(part.kind == "number" for part in template.parts)


def test_the_bank_is_as_large_as_promised(bank):
    assert len({template.id for template in bank.values()}) == len(bank) >= 330
    assert sum(map(is_numeric, bank.values())) >= 90
    assert sum(len(topic["tags"]) for topic in TOPICS) == 204
    single_choices = [
        template
        for template in bank.values()
        if any(
            part.kind == "choice" and (part.show or len(part.pool)) == 4 for part in template.parts
        )
    ]
    assert len(single_choices) >= 110


def test_a_first_start_stores_each_template_as_publishing_it_would(bank, whole_bank):
    def stored():
        summary = ("slug", "title", "topic", "difficulty", "tags", "kinds", "current__number")
        version = ("title", "topic", "source", "exam_types", "pictures")
        return list(Template.objects.values(*summary, *(f"current__{name}" for name in version)))

    at_once = stored()
    Template.objects.update(current=None, title="", difficulty=0, tags=[], kinds=[])
    Version.objects.all().delete()
    sources = {row["slug"]: row["current__source"] for row in at_once}
    for template in bank.values():
        publish(sources[template.id], owner=None, compiled=template)
    assert {row["slug"]: row for row in stored()} == {row["slug"]: row for row in at_once}


def test_each_file_is_named_after_its_topic_and_id(bank):
    for path, template in bank.items():
        assert (path.parent.name, path.stem) == (template.topic, template.id)


@each_topic
def test_a_topic_covers_its_tags_at_three_levels(bank, topic):
    own = [template for template in bank.values() if template.topic == topic["slug"]]
    assert len(own) >= (12 if topic["core"] else 9)
    assert {tag for template in own for tag in template.tags} == set(topic["tags"])
    assert {template.difficulty for template in own} == {1, 2, 3}


def test_every_topic_has_a_revision_note(whole_bank, client, student):
    client.force_login(student)
    for topic in TOPICS:
        page = client.get(f"/practice/notes/{topic['slug']}/").text
        for heading in ("Idea", "Formulas", "Worked example", "Traps"):
            assert f">{heading}</h" in page, topic["slug"]


def test_every_template_has_a_hint_and_a_solution_and_reopens_the_same(bank):
    for template in bank.values():
        drawn = engine.draw(template, 7)
        reopened = engine.reopen(template, json.loads(json.dumps(drawn.record())))
        assert template.hint_count, template.id
        assert reopened.question() == drawn.question(), template.id
        assert reopened.solution() == drawn.solution() != "", template.id


def test_every_numeric_template_names_a_mistake(bank):
    for template in filter(is_numeric, bank.values()):
        assert any(getattr(part, "mistakes", ()) for part in template.parts), template.id


def test_a_medium_or_hard_calculation_is_in_parts_or_has_steps(bank):
    in_one_leap = [
        template.id
        for template in bank.values()
        if template.difficulty > 1 and len(template.parts) == 1
        for part in template.parts
        if part.kind in ("number", "vector", "formula") and not part.steps
    ]
    assert in_one_leap == []


def test_every_step_has_its_own_working_in_the_students_numbers(bank):
    for template in bank.values():
        for step in (step for part in template.parts for step in part.steps):
            assert getattr(step.solution, "names", None), (template.id, step.name)


def test_a_part_that_gate_mode_can_serve_shows_four_options(bank):
    for template in bank.values():
        for part in template.parts:
            if part.exam_type in ("MCQ", "MSQ") and part.stands_alone:
                assert (part.show or len(part.pool)) == 4, template.id


def test_a_part_that_asks_for_a_count_or_names_a_unit_has_a_unit(bank):
    names_one = re.compile(r"(?i)how many|number of|\bin (?:bits|minutes|hours)|per day")
    for template in bank.values():
        for part in template.parts:
            if part.kind in ("number", "vector") and names_one.search(part.ask.source):
                assert part.unit, (template.id, part.name)


def test_a_solution_gives_the_right_letters_in_one_way_and_last(bank):
    for template in bank.values():
        for part in template.parts:
            if part.kind in ("choice", "multiple"):
                solution = part.solution or template.solution
                if part.kind == "multiple" or part.name in solution.names:
                    closing = f"\n\nAnswer: {{{{ {part.name} }}}}."
                    assert solution.source.rstrip().endswith(closing), template.id


@pytest.mark.parametrize(
    ("template_id", "name"),
    [
        ("from-dual-to-primal", "missing"),
        ("entropy-of-a-child-from-the-gain", "h_right"),
        ("nb-count-within-a-budget", "joint"),
    ],
)
def test_one_guess_seldom_hits_a_key_that_takes_few_values(bank, template_id, name):
    template = next(each for each in bank.values() if each.id == template_id)
    draws = [engine.draw(template, seed) for seed in range(100)]
    ranges = [part.key_ranges[0] for drawn in draws for part in drawn.parts if part.name == name]
    assert max(sum(low <= guess <= high for low, high in ranges) for guess, _ in ranges) < 15


def test_a_node_of_three_classes_is_given_a_possible_entropy(bank):
    template = next(each for each in bank.values() if each.id == "entropy-of-a-child-from-the-gain")
    for seed in range(30):
        stated = re.search(r"an entropy of ([0-9.]+)", engine.draw(template, seed).question())
        assert float(stated[1]) <= 1.585  # log2(3)


def test_the_longest_option_is_right_no_more_often_than_any_other(bank):
    tally = Counter()
    for template in bank.values():
        if any(part.exam_type in ("MCQ", "MSQ") for part in template.parts):
            for part in (part for seed in range(10) for part in engine.draw(template, seed).parts):
                if options := part.options:
                    lengths = [len(option.text) for option in options]
                    longest = [option for option in options if len(option.text) == max(lengths)]
                    tally["longest"] += sum(option.correct for option in longest) / len(longest)
                    tally["any"] += sum(option.correct for option in options) / len(options)
    assert tally["longest"] < 1.1 * tally["any"]


def test_the_bare_prior_is_never_a_right_posterior(bank):
    names = ("nb-review-from-word-counts", "nb-posterior-of-an-email")
    for template in (each for each in bank.values() if each.id in names):
        for drawn in (engine.draw(template, seed) for seed in range(100)):
            marks = engine.mark(drawn, {"p": str(drawn.values["prior"])})
            assert all(mark.status != "correct" for mark in marks), template.id


@pytest.mark.parametrize(
    ("template_id", "name", "most"),
    [
        ("one-split-before-and-after-a-rotation", "errors", 1 / 3),
        ("knn-comparing-two-values-of-k", "wrong_three", 1 / 3),
        ("slack-and-the-soft-margin-objective", "total", 1 / 4),
    ],
)
def test_no_one_key_of_these_parts_comes_up_often(bank, template_id, name, most):
    template = next(each for each in bank.values() if each.id == template_id)
    draws = (engine.draw(template, seed) for seed in range(300))
    keys = Counter(part.key for drawn in draws for part in drawn.parts if part.name == name)
    assert max(keys.values()) < most * keys.total()


def test_no_option_is_a_bare_letter(bank):
    """Beside its own letter it would read "A Q"."""
    bare = {
        template.id
        for template in bank.values()
        if any(part.kind in ("choice", "multiple") for part in template.parts)
        for part in engine.draw(template, 0).parts
        for option in part.options
        if re.fullmatch("[A-Z]", option.text)
    }
    assert bare == set()
