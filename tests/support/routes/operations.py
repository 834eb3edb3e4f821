from tests.support.routes.route import ADMINISTRATOR, page


def routes(s):
    return [page("operations:outbox", ADMINISTRATOR, post={"destination": "a"}, stores=False)]
