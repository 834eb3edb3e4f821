"""Reading what an LMS says. It is signed, but any value may be missing or of another type."""

import json
from dataclasses import dataclass
from typing import Any

from quizbank.accounts.identities import Arrival, one_line
from quizbank.courses.models.roster import LONGEST_ROLL_NUMBER
from quizbank.courses.roles import CourseRole
from quizbank.lti.models import LONGEST_ID, LONGEST_URL, Launch

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/"

SCORE_SCOPE = GRADES + "scope/score"
COLUMNS_SCOPE = GRADES + "scope/lineitem.readonly"
MEMBERS_SCOPE = MEMBERS + "scope/contextmembership.readonly"

VERSION = "1.3.0"
OPENING, CHOOSING = "LtiResourceLinkRequest", "LtiDeepLinkingRequest"
TARGET = "quizbank"  # the custom parameter that says what a link opens

_IN_A_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
# The first that someone has decides. An assistant is an "Instructor" too.
_ROLES = {
    "Instructor#TeachingAssistant": CourseRole.ASSISTANT,
    "Instructor": CourseRole.INSTRUCTOR,
    "Learner": CourseRole.STUDENT,
}


def as_an_assistant(claims: dict[str, Any]) -> dict[str, Any]:
    return claims | {LTI + "roles": [f"{_IN_A_COURSE}/Instructor#TeachingAssistant"]}


def part(claims: object, name: str) -> dict[str, Any]:
    found = claims.get(name) if isinstance(claims, dict) else None
    return found if isinstance(found, dict) else {}


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def exact(value: object, longest: int = LONGEST_URL) -> str:
    """An id or an address, or nothing if it cannot be kept as it is."""
    return value if isinstance(value, str) and value.isprintable() and len(value) <= longest else ""


def course_role(roles: object) -> CourseRole | None:
    """Only a role in the course counts: one in the institution or the system gives nothing."""
    held = {exact(role).removeprefix(_IN_A_COURSE).lstrip("#/") for role in listed(roles)}
    return next((ours for theirs, ours in _ROLES.items() if theirs in held), None)


@dataclass(frozen=True, slots=True)
class Member:
    lms_id: str
    name: str
    email: str
    roll_number: str


@dataclass(frozen=True, slots=True)
class Message:
    """A launch, in our words."""

    arrival: Arrival
    role: CourseRole | None
    is_choosing: bool
    deployment: str
    context_id: str
    title: str
    target: str
    roll_number: str
    members_url: str
    columns_url: str
    column_url: str
    choosing: dict[str, Any]
    from_moodle: bool

    @classmethod
    def of(cls, launch: Launch) -> "Message":
        claims = json.loads(launch.claims)
        context, grades = part(claims, LTI + "context"), part(claims, GRADES + "claim/endpoint")
        members = part(claims, MEMBERS + "claim/namesroleservice")
        scopes = listed(grades.get("scope"))
        title = one_line(context.get("title"), 120) or one_line(context.get("label"), 120)
        # An administrator chose this LMS, which has its addresses from the institution.
        vouched = claims.get("email_verified") is not False
        return cls(
            arrival=Arrival.of(claims, launch.platform.name, vouched=vouched),
            role=course_role(claims.get(LTI + "roles")),
            is_choosing=claims[LTI + "message_type"] == CHOOSING,
            deployment=claims[LTI + "deployment_id"],
            context_id=exact(context.get("id"), LONGEST_ID),
            title=title or f"A course from {launch.platform.name}",
            target=exact(part(claims, LTI + "custom").get(TARGET)),
            roll_number=roll_number(part(claims, LTI + "lis").get("person_sourcedid")),
            members_url=exact(members.get("context_memberships_url")),
            columns_url=exact(grades.get("lineitems")) if COLUMNS_SCOPE in scopes else "",
            column_url=exact(grades.get("lineitem")) if SCORE_SCOPE in scopes else "",
            choosing=part(claims, DEEP_LINKING + "deep_linking_settings"),
            from_moodle=part(claims, LTI + "tool_platform").get("product_family_code") == "moodle",
        )

    @property
    def member(self) -> Member:
        person = self.arrival
        email = person.email if person.vouched else ""
        return Member(person.subject, person.name, email, self.roll_number)


def roll_number(value: object) -> str:
    """Canvas sends the name of a variable, with its `$`, when it has no value for it."""
    number = exact(value, LONGEST_ROLL_NUMBER).strip()
    return "" if number.startswith("$") else number
