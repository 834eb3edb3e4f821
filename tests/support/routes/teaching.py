from tests.support.routes.route import NOBODY, STAFF, TEACHER, action, page


# fmt: off
def routes(s):
    quiz, amounts = s.quiz, {"count": 1, "marks": 3}
    settings = {
        "title": "Renamed", "zone": "Asia/Kolkata", "minutes": 5, "opens_at": "2020-01-01T09:00",
        "counting": "best", "scheme": "parts", "show_scores": "end", "show_solutions": "held",
    }
    dates = {"who": f"student:{s.student.pk}", "zone": "UTC", "closes_at": "2099-01-01T09:00"}
    return [
        page("teaching:quizzes", STAFF, s.course, post={"title": "Week 6"}, posters=TEACHER),
        page("teaching:quiz", STAFF, s.held_quiz),
        page("teaching:quiz", STAFF, s.draft_quiz),
        page("teaching:settings", TEACHER, quiz, post=settings),
        page("teaching:dates", STAFF, quiz, post=dates),
        action("teaching:remove-dates", STAFF, quiz, post={"other": 0}, stores=False),
        action("teaching:end-all", STAFF, s.open_quiz),
        action("teaching:end", STAFF, s.running),
        action("teaching:publish", TEACHER, s.draft_quiz),
        action("teaching:update", TEACHER, quiz),
        action("teaching:unpublish", TEACHER, quiz),
        action("teaching:preview", TEACHER, quiz),
        action("teaching:release", TEACHER, s.held_quiz, post={"what": "solutions"}),
        action("teaching:duplicate", TEACHER, quiz, post={"course": s.course}),
        action("teaching:delete", TEACHER, s.draft_quiz),
        page("teaching:questions", TEACHER, s.draft_quiz),
        page("teaching:sample", TEACHER, quiz, s.own),
        action("teaching:add-template", TEACHER, quiz, post={"template": s.shared}),
        action("teaching:add-pool", TEACHER, quiz, post={"topic": s.topic, **amounts}),
        action("teaching:change-item", TEACHER, quiz, s.item, post={"part": "total", **amounts}),
        action("teaching:move-item", TEACHER, quiz, s.item, post={"way": "down"}),
        action("teaching:remove-item", TEACHER, quiz, s.item),
        action("teaching:restore-item", TEACHER, quiz, post={"line": "forged"}, stores=False),
        page("teaching:monitor", STAFF, s.open_quiz),
        page("teaching:attempt", STAFF, s.running),
        page("teaching:attempt", STAFF, s.ended),
        page("teaching:attempt", NOBODY, s.self_made),
        action("teaching:extend", STAFF, s.running, post={"minutes": 5}),
        action("teaching:reopen", STAFF, s.held, post={"minutes": 5}),
        action("teaching:dismiss", STAFF, s.ended, post={"late": s.late_save}),
        action("teaching:keep-for-quizzes", TEACHER, s.held_quiz),
        action("teaching:hold", TEACHER, s.held_quiz),
        action("teaching:accept", STAFF, s.ended, post={"late": s.late_save}),
    ]
# fmt: on
