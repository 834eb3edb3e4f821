"""Every authoring page is for instructors, and each of them has a ration of requests."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from quizbank.accounts.access import SignedInRequest, require_instructor
from quizbank.site.throttle import RateLimit, View, too_many


def for_instructors(*, per_minute: int = 600) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        limit = RateLimit(per_minute=per_minute)

        @wraps(view)
        def guarded(request: SignedInRequest, *args: Any, **kwargs: Any) -> Any:
            require_instructor(request.user)
            if not limit.allows(request.user.pk):
                return too_many(request, f"That can be done {per_minute} times a minute.")
            return view(request, *args, **kwargs)

        return cast(View, guarded)

    return decorate
