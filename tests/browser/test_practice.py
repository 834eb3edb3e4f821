"""A student's first visit. Every answer here is worked out from the page, without mlcore."""

import math
import re

import pytest
from playwright.sync_api import expect

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from tests.browser.sitting import wait_until
from tests.support.bank import PRODUCT, STEPPED, Practising
from tests.support.cast import PASSWORD, signed_in

NUMBER = r"-?\d+(?:\.\d+)?"


def text_of(page, selector):
    return " ".join(page.locator(selector).first.text_content().replace("−", "-").split())


def numbers_in(text):
    return [float(found) for found in re.findall(NUMBER, text)]


def question_numbers(page):
    return numbers_in(text_of(page, "article > .prose"))


def table_numbers(page):
    cells = page.locator("article > .prose td").all_text_contents()
    return [number for cell in cells for number in numbers_in(cell.replace("−", "-"))]


def gini(page):
    total, first = question_numbers(page)
    return [f"1 - ({first:g}/{total:g})^2 - ({total - first:g}/{total:g})^2"]


def entropy(page):
    counts = table_numbers(page)
    return [f"{-sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts):.3f}"]


def inspection(page):
    total, positives, flagged, caught = map(int, question_numbers(page))
    true_negatives = total - positives - (flagged - caught)
    accuracy = (caught + true_negatives) / total
    return [f"{true_negatives}/{total - positives}", f"{100 * accuracy:.1f}%"]


def parameter_count(page):
    classes, features, *_ = question_numbers(page)
    return [f"{classes * features + classes - 1:g}"]


def posterior(page):
    prior, hit, false_alarm = (percent / 100 for percent in question_numbers(page))
    return [f"{prior * hit / (prior * hit + (1 - prior) * false_alarm):.3f}"]


def odds(page):
    chance, first, second = question_numbers(page)
    in_favour = second if "against" in text_of(page, "article > .prose") else first
    return [f"{chance / (1 - chance):.2f}", f"{in_favour / (first + second):.2f}"]


def penalised_loss(page):
    given = numbers_in(text_of(page, "article > .prose").split("The weights are")[1])
    size = (len(given) - 2) // 2
    w, lam, x, y = given[:size], given[size], given[size + 1 : -1], given[-1]
    error = abs(y - sum(a * b for a, b in zip(w, x, strict=True)))
    return [f"{error + lam * sum(a * a for a in w):.2f}"]


def network_size(page):
    inputs, first, second, outputs = question_numbers(page)
    bias = "No unit has a bias" not in text_of(page, "article > .prose")
    return [f"{(inputs + bias) * first + (first + bias) * second + (second + bias) * outputs:g}"]


SOLVERS = {
    "gini-of-a-two-class-node": gini,
    "entropy-from-class-counts": entropy,
    "accuracy-and-specificity-of-an-inspection": inspection,
    "nb-count-yes-no-features": parameter_count,
    "bayes-after-an-alarm": posterior,
    "odds-to-and-from-a-probability": odds,
    "absolute-error-with-an-l2-penalty": penalised_loss,
    "relu-network-parameter-total": network_size,
}


def type_answers(page, answers):
    expect(page.locator(".part input").first).to_be_focused()
    for answer in answers:
        page.keyboard.type(answer)
        page.keyboard.press("Enter")


def test_a_new_student_is_marked_right_in_each_core_topic_and_sees_mastery_rise(
    topics, settings, visit
):
    for slug in SOLVERS:
        [file] = settings.FIXTURES_DIR.glob(f"questions/*/{slug}.yaml")
        publish(file.read_text("utf-8"), owner=None)
    core = dict(
        Template.objects.in_use().filter(topic__core=True).values_list("topic__slug", "slug")
    )
    assert len(core) == 8

    page = visit("/")
    page.get_by_role("link", name="Sign up").first.click()
    page.fill("[name=name]", "Student")
    page.fill("[name=email]", "student@example.org")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")

    page.get_by_role("link", name="Practice", exact=True).click()
    for topic, template in core.items():
        row = page.locator(f"[data-topic={topic}]")
        expect(row).not_to_contain_text("Learning")
        row.get_by_role("button").click()
        expect(page.locator("article")).to_have_attribute("data-template", template)
        page.wait_for_load_state()
        answers = SOLVERS[template](page)
        type_answers(page, answers)
        expect(page.locator(".verdict strong")).to_have_text(["Correct."] * len(answers))
        expect(page.locator(".solution")).to_be_visible()
        expect(page.locator(".mastery .badge")).to_contain_text("up")
        page.get_by_role("link", name="Practice", exact=True).click()
        expect(row).to_contain_text(re.compile(r"Learning, about [5-7] to go"))


def test_by_keyboard_a_wrong_answer_is_marked_wrong_and_enter_moves_on(small_bank, student, visit):
    page = visit("/practice/", student)
    page.get_by_role("button", name="Gini impurity").click()
    page.wait_for_url(re.compile(r"/practice/\d+/"))
    a, b = question_numbers(page)
    first = page.url

    expect(page.locator(".part input")).to_be_focused()
    page.keyboard.type("1/2")
    expect(page.locator(".reading mfrac")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".verdict strong")).to_have_text("Incorrect.")
    assert question_numbers(page) == [a, b]

    page.context.set_offline(True)
    expect(page.locator(".part input")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    type_answers(page, [f"{a:g}*{b:g}"])
    expect(page.get_by_role("alert")).to_contain_text("still here")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict strong")).to_have_text("Correct.")

    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(first)
    expect(page.locator(".part input")).to_be_focused()
    page.go_back()
    expect(page.locator(".verdict strong")).to_have_text("Correct.")


def test_unchecked_answers_come_back_to_their_own_student(small_bank, student, classmate, visit):
    client = signed_in(student)
    typed, picked = (Practising(client, small_bank[name]) for name in ("product", "pick"))
    page = visit(picked.url, student)
    page.get_by_role("radio").nth(2).check()
    box = visit(typed.url).get_by_role("textbox")
    box.fill("7/2")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_contain_text("Multiply")
    page.reload()
    expect(box).to_have_value("7/2")
    expect(page.locator(".reading mfrac")).to_be_visible()
    expect(visit(picked.url).get_by_role("radio").nth(2)).to_be_checked()

    # As after a restore from a backup, when the same id is served to someone else.
    ServedVariant.objects.filter(pk=typed.id).update(student=classmate)
    visit(typed.url, classmate)
    expect(box).to_have_value("")

    ServedVariant.objects.filter(pk=typed.id).update(student=student)
    typed.answer(product="5")  # on another device
    visit(typed.url, student)
    expect(box).to_have_value("5")


def test_a_unit_stays_on_one_line_beside_its_box_on_a_phone(topics, student, visit):
    source = PRODUCT.replace("    decimals:", "    unit: parameters\n    decimals:")
    question = Practising(signed_in(student), publish(source, owner=None).template)
    page = visit(question.url, student)
    page.set_viewport_size({"width": 360, "height": 700})
    row, box = (page.locator(each).bounding_box() for each in (".entry", ".entry input"))
    assert row["height"] == box["height"]


@pytest.mark.parametrize("signed", [True, False], ids=["practice", "guest"])
def test_on_a_phone_steps_work_by_keyboard_and_the_solution_comes_into_view(
    topics, student, visit, page, signed
):
    template = publish(STEPPED, owner=None).template
    page.set_viewport_size({"width": 360, "height": 640})
    if signed:
        visit(Practising(signed_in(student), template).url, student)
    else:
        visit("/")
    _, b = question_numbers(page)
    for number, button in enumerate(("Hint", "Another hint"), 1):
        page.get_by_role("button", name=button, exact=True).press("Enter")
        expect(page.locator("#announcer")).to_contain_text(f"Hint {number}")
    page.get_by_role("button", name="In steps", exact=True).press("Enter")
    expect(page.get_by_label("a hundred times")).to_be_focused()
    page.keyboard.type(f"{100 * b:g}")
    page.keyboard.press("Enter")
    expect(page.get_by_label("the rest times")).to_be_focused()
    expect(page.get_by_label("the rest times")).to_be_empty()
    expect(page.get_by_label("the rest times")).to_be_in_viewport()

    page.get_by_role("button", name="Show solution").press("Enter")
    solution = page.locator(".solution .prose")
    expect(solution).to_be_in_viewport(ratio=1)
    box, bar = solution.bounding_box(), page.locator(".pinned").bounding_box()
    assert box["y"] + box["height"] <= bar["y"]


@pytest.mark.parametrize("signed", [True, False], ids=["practice", "guest"])
def test_a_long_solution_opens_at_the_top_of_a_phones_screen(topics, student, visit, page, signed):
    source = STEPPED.replace("\nsolution: ", "\nsolution: " + "It takes a while to explain. " * 60)
    template = publish(source, owner=None).template
    page.set_viewport_size({"width": 360, "height": 640})
    visit(Practising(signed_in(student), template).url, student) if signed else visit("/")
    page.get_by_role("button", name="Show solution").press("Enter")
    solution = page.locator(".solution")
    wait_until(page, lambda: 0 <= round(solution.bounding_box()["y"]) < 100)
