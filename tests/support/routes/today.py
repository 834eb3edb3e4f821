from tests.support.routes.route import ANYONE, SIGNED_IN, fetch, page


# fmt: off
def routes(s):
    return [
        page("today:home", SIGNED_IN),
        page("today:goal", SIGNED_IN, post={"aim": "gate", "minutes": "30", "exam_on": ""}),
        page("today:plan", SIGNED_IN),
        page("today:placement", SIGNED_IN, post={}),
        page("today:offline-set", SIGNED_IN, post={}),
        page("today:offline", ANYONE),
        fetch("today:worker", ANYONE),
        fetch("today:manifest", ANYONE),
    ]
# fmt: on
