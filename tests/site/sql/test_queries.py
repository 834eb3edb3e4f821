import pytest
from django.forms import model_to_dict

from quizbank.courses.models import Membership
from quizbank.quizzes.models import Item
from quizbank.site.sql.queries import by_ids
from tests.quizzes.sitting import NOON, make_quiz


@by_ids
def places(course_id, user_id):
    students = Membership.objects.students().select_related("course")
    return students.filter(user=user_id, course=course_id)


def test_a_query_compiled_once_gives_what_the_orm_gives(course, student, django_assert_num_queries):
    Membership.objects.filter(user=student).update(time_factor="4/3")
    expected = Membership.objects.get(course=course, user=student)
    with django_assert_num_queries(1):
        [found] = places(course.pk, student.pk)
        assert model_to_dict(found.course) == model_to_dict(course)
    assert model_to_dict(found) == model_to_dict(expected)


def test_it_reads_afresh_for_each_call_and_each_id(course, student):
    assert len(places(course.pk, student.pk)) == 1
    assert places(course.pk + 1, student.pk) == places(course.pk, 10**30) == []
    Membership.objects.filter(user=student).update(role="instructor")
    assert places(course.pk, student.pk) == []


def test_related_rows_arrive_whole_or_as_none_and_in_order(
    course, small_bank, django_assert_num_queries
):
    @by_ids
    def items(quiz_id):
        related = Item.objects.select_related("template__current", "quiz")
        return related.filter(quiz=quiz_id).order_by("-position")

    quiz = make_quiz(course, [small_bank["product"], None], opens_at=NOON)
    with django_assert_num_queries(1):
        pool, fixed = items(quiz.pk)
        assert pool.template is None
        assert (fixed.quiz.opens_at, fixed.quiz.published) == (NOON, True)
        found = [vars_of(row) for row in (fixed, fixed.template, fixed.template.current)]
    stored = Item.objects.get(position=0)
    assert found == [vars_of(row) for row in (stored, stored.template, stored.template.current)]


def vars_of(row):
    values = {name: value for name, value in vars(row).items() if name != "_state"}
    return repr(values), row._state.adding, row._state.db


def test_a_query_that_alters_an_id_is_refused_rather_than_wrong(db):
    with pytest.raises(TypeError, match="each of its ids"):
        by_ids(lambda user_id: Membership.objects.filter(user=abs(user_id)))(1)
