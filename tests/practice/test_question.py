import threading

import pytest
from django.db import connection
from django.utils import timezone

from grading.mastery import standing
from quizbank.answers.mastery import learner_of
from quizbank.answers.models import Answer, ServedVariant
from quizbank.bank.versions import publish
from quizbank.practice.question import OvertakenError, Question
from tests.support.bank import CHAIN, PRODUCT, Practising
from tests.support.cast import signed_in


@pytest.fixture
def product(student, small_bank):
    question = Practising(signed_in(student), small_bank["product"])
    question.key = question.values["a"] * question.values["b"]
    return question


@pytest.fixture
def chain(student, small_bank):
    question = Practising(signed_in(student), small_bank["chain"])
    question.total = question.values["a"] + question.values["b"]
    return question


def mastery(student, topic):
    return standing(learner_of(student.pk), topic, timezone.now().timestamp())


def logged():
    return list(Answer.objects.order_by("pk").values_list("part", "try_number", "status"))


def test_a_right_answer_shows_the_solution_and_raises_mastery(product, student):
    page = product.answer(product=product.key)
    assert "Correct." in page
    assert f"Multiplying gives {product.key}." in page
    assert mastery(student, "gini").score > 0


def test_a_known_mistake_is_explained_and_stored_without_giving_the_key(product):
    page = product.answer(product=product.values["a"] + product.values["b"])
    assert "You added them." in page
    assert "2 tries left" in page
    assert "Multiplying gives" not in page
    assert "The answer is" not in page
    assert Answer.objects.get().diagnosis == "added"


def test_the_third_wrong_try_shows_the_key_and_closes_the_question(product):
    for typed in (1, 2):
        assert "The answer is" not in product.answer(product=typed)
    assert "The answer is" in product.answer(product=3)
    product.answer(product=product.key)
    assert [status for *_, status in logged()] == ["incorrect"] * 3


def test_a_diagnosis_that_gives_the_key_away_ends_the_tries(product):
    page = product.answer(product=-product.key)
    assert "The answer is" in page
    assert "so it ends your tries" in page
    assert Answer.objects.get().diagnosis == "wrong-sign"


def test_an_unreadable_answer_keeps_what_was_typed_and_costs_no_try(product):
    page = product.answer(product="<b>12 or 13")
    assert "Could not be read" in page
    assert 'value="&lt;b&gt;12 or 13"' in page
    assert "<b>12" not in page
    assert logged() == []


def test_an_empty_form_asks_for_an_answer(product):
    assert "Give an answer first" in product.answer(product=" ")
    assert logged() == []


def test_sending_the_same_form_again_logs_one_answer(product):
    for typed in (1, 1, 2, 1):
        assert "Incorrect." in product.answer(product=typed)
    assert logged() == [("product", 1, "incorrect"), ("product", 2, "incorrect")]


def test_a_request_that_lost_a_race_logs_nothing(product):
    slow = Question.load(product.served)
    product.answer(product=1)
    with pytest.raises(OvertakenError):
        slow.check({"product": "2"}, timezone.now())
    assert len(logged()) == 1


@pytest.mark.django_db(transaction=True)
def test_a_double_click_logs_one_answer(product, student):
    clients = [signed_in(student) for _ in range(4)]
    together, pages = threading.Barrier(len(clients)), []

    def click(client):
        together.wait()
        pages.append(client.post(product.url, {"part-product": product.key}).text)
        connection.close()

    threads = [threading.Thread(target=click, args=[client]) for client in clients]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert ["Correct." in page for page in pages] == [True] * 4
    assert logged() == [("product", 1, "correct")]
    assert mastery(student, "gini").answers == 1


def test_a_retry_does_not_count_towards_mastery(product, student):
    product.answer(product=1)
    assert "Correct." in product.answer(product=product.key)
    assert (mastery(student, "gini").answers, mastery(student, "gini").right) == (1, 0)


def test_an_answer_after_a_hint_does_not_count_towards_mastery(product, student):
    assert "Multiply." in product.send(hint=1)
    page = product.answer(product=product.key)
    assert "did not count" in page
    assert "No score yet" in page
    assert "Not started" not in page
    assert mastery(student, "gini").answers == 0


def test_hints_come_one_at_a_time_and_a_reload_takes_no_more(product):
    assert "Long multiplication" not in product.send(hint=2)
    product.send(hint=1)
    assert "Long multiplication" not in product.send(hint=1)
    assert "Long multiplication" in product.send(hint=2)


def test_asking_for_a_hint_keeps_the_typed_answer_and_does_not_mark_it(product):
    page = product.send(**{"hint": 1, "part-product": product.key})
    assert f'value="{product.key}"' in page
    assert "Correct" not in page
    assert logged() == []


def test_nothing_is_logged_once_the_solution_has_been_shown(product):
    assert f"Multiplying gives {product.key}" in product.send(solution="show")
    product.answer(product=product.key)
    assert logged() == []


def test_an_unreadable_part_holds_back_the_verdict_on_the_others(chain):
    assert "Correct" not in chain.answer(total=chain.total, triple="?")
    assert logged() == []


def test_follow_through_is_labelled_and_earns_no_mastery(chain, student):
    slip = chain.total + 500
    assert "Right from your earlier answer" in chain.answer(total=slip, triple=3 * slip)
    assert (mastery(student, "entropy").answers, mastery(student, "entropy").right) == (1, 0)


def test_putting_a_slip_right_leaves_the_part_that_followed_it_open(chain):
    slip = chain.total + 500
    chain.answer(total=slip, triple=3 * slip)
    page = chain.answer(total=chain.total, triple=3 * slip)
    assert not chain.served.finished
    for shown in (page, chain.page()):
        assert "Right from your earlier answer" not in shown
        assert "Work this out again" in shown
    chain.answer(total=chain.total, triple=3 * chain.total)
    assert chain.served.finished
    assert logged()[2:] == [
        ("total", 2, "correct"),
        ("triple", 2, "incorrect"),
        ("triple", 3, "correct"),
    ]


def test_a_lapsed_follow_through_uses_no_try(chain):
    chain.answer(total=5, triple=15)
    chain.answer(total=6, triple=18)
    chain.answer(total=chain.total, triple=18)
    assert not chain.served.finished
    chain.answer(triple=3 * chain.total)
    assert logged()[-1][2] == "correct"


def test_an_answer_comes_to_follow_when_the_earlier_part_is_changed_to_fit(chain):
    chain.answer(total=5, triple=18)
    assert "Right from your earlier answer" in chain.answer(total=6, triple=18)


def test_the_same_value_is_the_same_try(chain):
    for typed in ("90", "90.0", "9 * 10", "+90"):
        assert "2 tries left" in chain.answer(total=typed)
    assert logged() == [("total", 1, "incorrect")]


def test_a_value_with_its_unit_is_the_same_try(student, topics):
    counted = PRODUCT.replace("decimals: 0", "decimals: 0\n    unit: parameters")
    question = Practising(signed_in(student), publish(counted, owner=None).template)
    for typed in ("90", "90 parameters"):
        assert "2 tries left" in question.answer(product=typed)
    assert logged() == [("product", 1, "incorrect")]


def test_parts_can_be_answered_one_at_a_time(chain, student):
    assert "The answer is" not in chain.answer(total=chain.total)
    chain.answer(total=chain.total, triple=3 * chain.total)
    assert mastery(student, "entropy").right == 2


def test_options_cannot_be_worked_through_one_by_one(student, small_bank):
    pick = Practising(signed_in(student), small_bank["pick"])
    odd = [
        option.letter for option in pick.served.reopen().parts[0].options if int(option.text) % 2
    ]
    assert "It halves exactly" not in pick.answer(even=odd[0])
    assert "It halves exactly" in pick.answer(even=odd[1])


def test_the_options_say_which_was_chosen_and_which_was_missed(student, small_bank):
    pick = Practising(signed_in(student), small_bank["pick"])
    odd = next(o.letter for o in pick.served.reopen().parts[0].options if int(o.text) % 2)
    pick.answer(even=odd)
    page = pick.send(solution="show")
    counts = [page.count(label) for label in ("Chosen wrongly.", "Missed.", "Not this one.")]
    assert counts == [1, 1, 2]


def test_a_past_question_reopens_as_it_was_after_its_template_changes(product):
    product.answer(product=product.key)
    publish(PRODUCT.replace("a * b", "a * b + 1").replace("Take", "Use"), owner=None)
    page = product.page()
    assert f"Take {product.values['a']} and {product.values['b']}." in page
    assert f"Multiplying gives {product.key}." in page
    assert "Correct." in page


def test_nobody_else_can_open_or_answer_a_question(product, classmate, administrator):
    for person in (classmate, administrator):
        client = signed_in(person)
        assert client.get(product.url).status_code == 404
        assert client.post(product.url, {"solution": "show"}).status_code == 404
        assert client.get(f"/answers/{product.id}/reading?part=product&typed=1").status_code == 404


def test_a_quiz_question_does_not_open_as_practice(product):
    ServedVariant.objects.update(in_quiz=True)
    assert product.client.post(product.url, {"solution": "show"}).status_code == 404
    assert "A product" not in product.client.get("/practice/history/").text


def test_the_live_reading_typesets_an_answer_and_gives_no_verdict(product):
    def read(typed):
        query = {"part": "product", "typed": typed}
        return product.client.get(f"/answers/{product.id}/reading", query).text

    assert "<mfrac>" in read("1/2")
    right, wrong = (f"{product.key + off}+0" for off in (0, 1))
    assert read(right).replace(str(product.key), str(product.key + 1)) == read(wrong)
    assert "<script>" not in read("<script>")


def test_a_slip_in_an_unrelated_part_does_not_close_a_follow_through(topics, student):
    gap = "parts:\n  - {name: gap, ask: And their difference, answer: a - b, decimals: 0}\n"
    template = publish(CHAIN.replace("parts:\n", gap), owner=None).template
    question = Practising(signed_in(student), template)
    total = question.values["a"] + question.values["b"]
    for wrong_gap, typed in enumerate([5, total, total], start=1):
        question.answer(gap=wrong_gap, total=typed, triple=15)
    question.answer(triple=3 * total)
    tries = Answer.objects.filter(part="triple").order_by("try_number")
    assert [each.status for each in tries] == ["follow_through", "incorrect", "correct"]
