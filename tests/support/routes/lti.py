from tests.support.routes.route import (
    ADMINISTRATOR,
    ANYONE,
    NOBODY,
    STAFF,
    TEACHER,
    action,
    fetch,
    page,
)


# fmt: off
def routes(s):
    course, lms = s.course, "https://lms.example"
    asked = {"iss": lms, "login_hint": "17", "client_id": "c", "target_link_uri": lms}
    typed = {"issuer": lms, "client_id": "other", "deployments": "1"}
    typed |= {f"{name}_url": lms for name in ("auth", "token", "keys")}
    return [
        fetch("lti:login", ANYONE, query=asked, post=asked, stores=False),
        # These four need something signed, which tests/lti has.
        action("lti:launch", NOBODY, post={"state": "s", "id_token": "t"}),
        fetch("lti:enter", NOBODY, "nonce"),
        action("lti:choose", NOBODY, post={"ticket": "t"}),
        fetch("lti:register", NOBODY, "invitation"),
        fetch("lti:keys", ANYONE),
        page("lti:platforms", ADMINISTRATOR, post=typed),
        page("lti:platform", ADMINISTRATOR, s.platform, post=typed),
        action("lti:remove-platform", ADMINISTRATOR, s.platform),
        page("lti:course", STAFF, course),
        action("lti:refresh", STAFF, course),
        action("lti:unlink", TEACHER, course),
        page("lti:column", STAFF, course, s.column, post={}),
    ]
# fmt: on
