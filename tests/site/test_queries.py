from django.forms import model_to_dict

from quizbank.courses.models import Membership
from quizbank.site.queries import by_ids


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
    Membership.objects.filter(user=student).update(teaches=True)
    assert places(course.pk, student.pk) == []
