"""Times the editor's preview, form edit, draft save and publish check on the real server.

Each is run on built-in templates from across the bank. The baseline is /healthz on the same
connection. The aims, for a typical template: a preview in 50 ms, and a check in 2 s.
"""

import contextlib
import json
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.harness import (
    Client,
    Reply,
    Server,
    arguments,
    p95,
    progress,
    report,
    scratch_site,
    signed_in_cookies,
)

PREVIEWS_OF_EACH = 5


def timed_ms(request: Callable[[], Reply], expected: str) -> float:
    started = time.perf_counter()
    reply = request()
    elapsed = 1000 * (time.perf_counter() - started)
    if reply.status != 200 or expected not in reply.text:
        raise RuntimeError(f"expected {expected!r}, but got {reply.status}: {reply.text[:300]}")
    return elapsed


def measure(server: Server, wanted: int) -> dict[str, float]:
    from quizbank.accounts.models import Role, User
    from quizbank.bank.drafts import create_draft
    from quizbank.bank.models import Template

    bank = list(Template.objects.order_by("pk").values_list("slug", "current__source"))
    chosen = bank[:: max(1, len(bank) // wanted)][:wanted]
    baseline, previews, edits, saves, checks, check_cpu = [], [], [], [], [], []
    for slug, source in chosen:
        progress(slug)
        # An instructor for each, so that no rate limit is met.
        user = User.objects.create(email=f"{slug}@example.org", name=slug, role=Role.INSTRUCTOR)
        url = f"/bank/drafts/{create_draft(user, source).pk}"
        with contextlib.closing(Client(server.port, signed_in_cookies(user))) as client:
            for edit in range(PREVIEWS_OF_EACH):
                form = {"source": f"{source}# edit {edit}\n", "seed": edit, "revision": edit}
                post = partial(client.post, form=form, htmx=True)
                baseline.append(timed_ms(partial(client.get, "/healthz"), "ok"))
                previews.append(timed_ms(partial(post, f"{url}/preview"), "data-keys"))
                typed = json.dumps([{"field": "f-parts-0-ask", "do": "set", "value": "Typed?"}])
                by_form = partial(client.post, "/bank/drafts/form", form | {"edits": typed})
                edits.append(timed_ms(by_form, "Typed?"))
                saves.append(timed_ms(partial(post, f"{url}/save"), "revision"))
            cpu_before = server.cpu_ms()
            checks.append(timed_ms(partial(post, f"{url}/check"), "It passes"))
            check_cpu.append(server.cpu_ms() - cpu_before)
    return {
        "templates": len(chosen),
        "baseline_median_ms": statistics.median(baseline),
        "preview_median_ms": statistics.median(previews),
        "preview_p95_ms": p95(previews),
        "form_edit_median_ms": statistics.median(edits),
        "save_median_ms": statistics.median(saves),
        "check_median_s": statistics.median(checks) / 1000,
        "check_slowest_s": max(checks) / 1000,
        "check_median_cpu_s": statistics.median(check_cpu) / 1000,
        "check_most_cpu_s": max(check_cpu) / 1000,
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--templates", type=int, default=15, help="how many to time")
    options = parser.parse_args()
    with scratch_site(), Server() as server:
        report(measure(server, options.templates), as_json=options.json)


if __name__ == "__main__":
    main()
