from tests.support.routes.route import OWNER, STAFF, STUDENTS, TEACHER, action, page


# fmt: off
def routes(s):
    course, homework, draft = s.course, s.homework, s.draft_homework
    settings = {"title": "Renamed", "zone": "Asia/Kolkata", "closes_at": "2099-01-01T09:00"}
    task = homework.tasks.first().pk
    weights = {"name-1": "A", "name-2": "B", "weight-1": 40, "weight-2": 60, "dropped-1": 1}
    return [
        page("homework:work", STUDENTS + TEACHER, homework),
        page("homework:work", TEACHER, draft),
        action("practice:next", STUDENTS + TEACHER, post={"series": homework.series}),
        page("practice:question", OWNER, s.homework_variant),
        page("regrading:report", OWNER, s.homework_variant, post={"message": "?"}),
        page("dashboards:variant", STAFF, course, s.homework_variant),
        page("homework:list", STAFF, course),
        page("homework:new", TEACHER, course, post=settings | {"topics": "gini", "count": 2}),
        page("homework:tasks", STAFF, homework, posters=TEACHER,
             post={f"{task}-count": 3, f"{task}-marks": 2, "earlier": task}),
        action("homework:add", TEACHER, homework, "pool",
               post={"pool-what": "f1", "pool-count": 2}),
        action("homework:add", TEACHER, homework, "question", post={"question-what": s.choice}),
        page("homework:settings", TEACHER, homework,
             post=settings | {"late_days": 1, "late_percent": 50}),
        action("homework:publish", TEACHER, draft),
        action("homework:unpublish", TEACHER, homework),
        action("homework:delete", TEACHER, draft),
        page("homework:progress", STAFF, homework),
        page("homework:dates", STAFF, homework, post=settings | {"who": f"student:{s.student.pk}"}),
        action("homework:remove-dates", STAFF, homework,
               post={"other": homework.other_dates.get()}),
        page("gradebook:gradebook", STAFF, course),
        page("gradebook:weights", TEACHER, course, post=weights),
        page("gradebook:own", STUDENTS, course),
        page("gradebook:new-assignment", TEACHER, course, post={"preset": "exam"}),
        page("gradebook:copy", TEACHER, course, post={"name": "Next", "starts": "2099-01-05"}),
    ]
# fmt: on
