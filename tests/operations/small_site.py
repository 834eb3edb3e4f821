"""The real server round a few small views, which report how they are being served."""

import logging
import os
import signal
import sys
import threading
from pathlib import Path

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path, re_path

from quizbank.operations.server import serve
from quizbank.site import lanes
from quizbank.site.costs import Cost, arrival, cost
from quizbank.site.logs import Formatter

LOADED_IN = os.getpid()
holding, released = threading.Semaphore(0), threading.Event()


def report(request):
    served = {
        "body": request.body.decode(),
        "path": request.path,
        "from": [request.META["REMOTE_ADDR"], request.headers.get("X-Forwarded-For")],
        "arrived": arrival(request).timestamp(),
        "thread": threading.current_thread().name,
        "process": os.getpid(),
        "loaded_in": LOADED_IN,
    }
    return JsonResponse(served)


@cost(Cost.SAVE)
def save(request):
    return report(request)


@cost(Cost.PASSWORD)  # which has one thread
def held(request):
    holding.release()
    released.wait(60)
    return report(request)


def until_held(request):
    return JsonResponse({"held": holding.acquire(timeout=60)})


def release(request):
    released.set()
    return report(request)


def broken_download():
    yield b"the first rows"
    raise OSError(f"cannot reach postgresql://me:{'hunter' + '2'}@db/quiz")


@cost(Cost.PASSWORD)
def endless(request):
    return StreamingHttpResponse(iter(lambda: b"x" * 2**16, None))


urlpatterns = [
    path("save", save),
    path("held", held),
    path("until-held", until_held),
    path("release", release),
    path("endless", endless),
    path("broken", lambda request: StreamingHttpResponse(broken_download())),
    re_path("", report),
]


def load():
    return intake.Intake(get_wsgi_application())


if __name__ == "__main__":
    signal.signal(signal.SIGHUP, signal.SIG_IGN if "--nohup" in sys.argv else signal.SIG_DFL)
    settings.configure(
        ROOT_URLCONF="__main__",
        STATIC_URL="/static/",
        DATA_DIR=Path.cwd(),
        PERIODIC_WORK=False,
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes"],
    )
    get_wsgi_application()
    from quizbank.operations import intake

    if "--impatient" in sys.argv:
        intake.PATIENCE, intake.LONGEST_STALL = 2, 0.5
        lanes.MOST_WAITING = 2
    logging.basicConfig()
    logging.root.handlers[0].setFormatter(Formatter())
    serve(load, "127.0.0.1", int(sys.argv[-1]), workers=1)
