from quizbank.courses.models import Course
from quizbank.site.slots import Context, fills


@fills("exports", "lms_files/on_exports_tab.html")
def question_files(course: Course) -> Context:
    return {"course": course}
