import pytest
from django.urls import reverse

from quizbank.answers.models import ServedVariant
from quizbank.bank.versions import publish
from quizbank.courses.models import Course, Membership
from quizbank.quizzes.models import Attempt, Item, Quiz
from quizbank.quizzes.releasing import release
from quizbank.quizzes.teaching.urls import urlpatterns
from tests.quizzes.sitting import NOON, make_quiz, sit
from tests.support.bank import PRODUCT
from tests.support.cast import signed_in

LEAK = "early finishers can pass them on"


@pytest.fixture
def next_term(instructor):
    course = Course.objects.create(name="Next term")
    Membership.objects.create(course=course, user=instructor, role="instructor")
    return course


def test_a_first_quiz_takes_three_steps_and_keeps_its_solutions_back(
    teacher, course, student, small_bank
):
    teacher.post("quizzes", course.pk, title="Week 1")
    quiz = course.quizzes.get()
    assert not quiz.published
    teacher.post("add-pool", quiz.pk, count=3, marks=1)
    assert LEAK not in teacher.post("publish", quiz.pk).text
    quiz.refresh_from_db()
    attempt = sit(quiz, student, right=[0, 1, 2])
    assert (attempt.score, attempt.scores_released, attempt.solutions_released) == (3, True, False)


def test_early_solutions_get_a_warning_until_the_quiz_closes(teacher, quiz):
    assert LEAK in teacher.get("quiz", quiz.pk).text
    Quiz.objects.update(closes_at=NOON.replace(year=2020))
    assert LEAK not in teacher.get("quiz", quiz.pk).text


@pytest.mark.parametrize(
    ("settings", "pool", "message"),
    [
        ({}, None, "at least one question"),
        ({}, {"difficulty": 3}, "matches this pool"),
        ({"show_solutions": "close"}, {}, "no closing time"),
        ({"closes_at": NOON.replace(year=2020)}, {}, "closing time has passed"),
    ],
)
def test_an_unfit_quiz_is_not_published(teacher, draft, settings, pool, message):
    Quiz.objects.update(**settings)
    if pool is not None:
        Item.objects.create(quiz=draft, **pool)
    assert message in teacher.post("publish", draft.pk).text
    assert not Quiz.objects.get().published


def test_scores_and_then_solutions_are_released(teacher, course, student, small_bank):
    quiz = make_quiz(course, small_bank.values(), show_scores="held", show_solutions="held")
    sit(quiz, student)
    released = Attempt.objects.values_list("scores_released", "solutions_released")
    assert "could be passed on" in teacher.get("quiz", quiz.pk).text
    assert released.get() == (False, False)
    teacher.post("release", quiz.pk, what="scores")
    assert released.get() == (True, False)
    teacher.post("release", quiz.pk, what="solutions")
    assert released.get() == (True, True)


def test_a_release_covers_later_attempts_until_it_is_stopped(teacher, quiz, student, classmate):
    Quiz.objects.update(show_scores="held", show_solutions="held")
    teacher.post("release", quiz.pk, what="solutions")
    assert sit(Quiz.objects.get(), student).solutions_released
    teacher.post("hold", quiz.pk)
    assert not sit(Quiz.objects.get(), classmate).scores_released
    assert student.attempts.get().solutions_released


def test_a_duplicate_is_an_undated_draft_of_its_own(teacher, quiz, student, next_term):
    sit(quiz, student)
    Quiz.objects.update(opens_at=NOON, attempts_allowed=4)
    teacher.post("duplicate", quiz.pk, course=next_term.pk)
    copy = next_term.quizzes.get()
    assert (copy.published, copy.opens_at, copy.attempts_allowed) == (False, None, 4)
    assert not copy.attempts.exists()
    paper = list(copy.items.values_list("template", "marks"))
    assert len(paper) == 3
    assert paper == list(quiz.items.values_list("template", "marks"))


def test_a_copy_of_a_released_quiz_holds_its_own_results(teacher, quiz, next_term):
    Quiz.objects.update(show_scores="held", show_solutions="held")
    release(Quiz.objects.get(), NOON, solutions=True)
    teacher.post("duplicate", quiz.pk, course=next_term.pk)
    copy = next_term.quizzes.get()
    assert (copy.scores_appear, copy.solutions_appear) == ("held", "held")


def test_a_quiz_is_not_copied_into_a_strangers_course(teacher, quiz):
    other = Course.objects.create(name="Theirs")
    teacher.post("duplicate", quiz.pk, course=other.pk)
    assert Quiz.objects.count() == 1


def test_a_copy_does_not_carry_a_private_template_elsewhere(teacher, quiz, colleague, next_term):
    Item.objects.create(quiz=quiz, template=publish(PRODUCT, owner=colleague).template)
    assert "cannot use" in teacher.post("duplicate", quiz.pk, course=next_term.pk).text
    assert not next_term.quizzes.exists()


def test_a_previewed_quiz_is_deleted_without_trace(teacher, quiz):
    assert "Preview: Week 3" in teacher.post("preview", quiz.pk).text
    teacher.post("delete", quiz.pk)
    assert not any(model.objects.exists() for model in (Quiz, Attempt, ServedVariant))


def test_a_quiz_that_was_sat_is_not_deleted(teacher, quiz, student):
    sit(quiz, student, submit=False)
    assert "so it stays" in teacher.post("delete", quiz.pk).text
    assert quiz.attempts.count() == 1


def test_the_list_takes_the_same_queries_for_any_number_of_quizzes(
    teacher, quiz, course, student, small_bank, django_assert_max_num_queries
):
    for _ in range(12):
        make_quiz(course, small_bank.values(), published=False)
    sit(quiz, student)
    with django_assert_max_num_queries(9):
        page = teacher.get("quizzes", course.pk).text
    assert page.count("3 questions · 6 marks") == 13
    assert page.count("1 started") == 1
    assert teacher.client.get(reverse("courses:detail", args=[course.pk])).text.count("Draft") == 5


@pytest.mark.parametrize("who", ["student", "colleague", "administrator"])
def test_only_the_courses_instructors_reach_any_page(request, who, quiz, student):
    item = quiz.items.first()
    ids = {
        "course_id": quiz.course_id,
        "quiz_id": quiz.pk,
        "item_id": item.pk,
        "template_id": item.template_id,
        "attempt_id": sit(quiz, student).pk,
    }
    client = signed_in(request.getfixturevalue(who))
    for route in urlpatterns:
        url = reverse(f"teaching:{route.name}", args=[ids[n] for n in route.pattern.converters])
        statuses = {client.get(url).status_code, client.post(url).status_code}
        assert statuses - {405} == {404}, url
