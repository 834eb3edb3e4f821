from fractions import Fraction

from quizbank.courses.models import Membership
from quizbank.site.sql import bulk


def test_a_statement_says_whether_every_row_found_its_place(course, student):
    def set_factors(*rows):
        return bulk.update(Membership, ["time_factor"], ["course", "user_id"], rows).run()

    assert set_factors((Fraction(4, 3), course.pk, student.pk))
    assert Membership.objects.get(user=student).time_factor == Fraction(4, 3)
    assert not set_factors((1, course.pk, student.pk), (1, course.pk + 1, student.pk))
    assert set_factors()
