"""A course that the first release stored gains roles, and its pages show what they did."""

from django.urls import reverse

from quizbank.accounts.models import User
from quizbank.bank.models import Topic
from quizbank.courses.models import Course
from tests.support.cast import signed_in
from tests.support.first_release import stored


def test_its_instructor_owns_it_and_its_students_stay(upgraded):
    was = {each["user"]: each["teaches"] for each in stored("courses.membership").values()}
    roles = dict(Course.objects.get().memberships.values_list("user", "role"))
    assert roles == {user: "owner" if teaches else "student" for user, teaches in was.items()}


def test_its_dashboard_keeps_its_topics_and_gains_no_mathematics(upgraded):
    course, client = Course.objects.get(), signed_in(User.objects.get(name="Instructor"))
    asked = {each["topic"] for each in stored("answers.answer").values()}
    page = client.get(reverse("dashboards:course", args=[course.pk]))
    shown = {topic.pk for topic in page.context["cohort"].topics}
    assert asked <= shown <= set(stored("bank.topic"))
    assert not Topic.objects.filter(pk__in=shown, section="calculus").exists()
    assert client.get(reverse("gradebook:gradebook", args=[course.pk])).context["rows"]
