from quizbank.practice.guest import _new_sample
from tests.support.routes.route import ANYONE, NOBODY, OWNER, SIGNED_IN, action, fetch, page


# fmt: off
def routes(s):
    sample = _new_sample()
    ticket = sample.ticket
    typed = {"part": "product", "typed": "1/2"}
    return [
        page("practice:front", ANYONE, post={"ticket": ticket, "part-product": "7"}, stores=False),
        fetch("practice:sample-reading", ANYONE, ticket, query=typed),
        page("manual:contents", ANYONE),
        page("manual:page", ANYONE, "typing-answers"),
        page("practice:topics", SIGNED_IN),
        page("practice:history", SIGNED_IN),
        page("practice:history", SIGNED_IN, query={"topic": "gini", "wrong": "1"}),
        page("practice:index", ANYONE),
        page("practice:topic", ANYONE, "gini"),
        page("practice:note", ANYONE, "gini"),
        page("practice:formulas", ANYONE),
        page("practice:search", ANYONE, query={"q": "take"}),
        page("practice:shared", ANYONE, "product"),
        page("practice:bookmarks", SIGNED_IN),
        action("practice:bookmark", SIGNED_IN, sample.version.template_id, post={"note": "Hard"}),
        action("practice:next", SIGNED_IN, post={"topic": "gini"}),
        page("practice:question", OWNER, s.unfinished, post={"part-triple": "2"}),
        page("practice:question", OWNER, s.practised, post={"hint": "1"}),
        page("practice:question", NOBODY, s.held.questions.first().variant, post={"solution": ""}),
        fetch("answers:reading", OWNER, s.practised, query=typed),
        page("dashboards:student", SIGNED_IN),
    ]
# fmt: on
