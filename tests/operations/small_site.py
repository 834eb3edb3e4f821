"""The real server round a small application, which reports how it is being served."""

import json
import logging
import os
import signal
import sys
import threading

from quizbank.operations.server import serve
from quizbank.site.logs import Formatter

LOADED_IN = os.getpid()


def application(environ, start_response):
    start_response("200 OK", [])
    if environ["PATH_INFO"] == "/broken":
        return broken_download()
    served = {
        "body": environ["wsgi.input"].read().decode(),
        "thread": threading.current_thread().name,
        "process": os.getpid(),
        "loaded_in": LOADED_IN,
    }
    return [json.dumps(served).encode()]


def broken_download():
    yield b"the first rows"
    raise OSError(f"cannot reach postgresql://me:{'hunter' + '2'}@db/quiz")


def load():
    return application


if __name__ == "__main__":
    signal.signal(signal.SIGHUP, signal.SIG_IGN if "--nohup" in sys.argv else signal.SIG_DFL)
    logging.basicConfig()
    logging.root.handlers[0].setFormatter(Formatter())
    serve(load, "127.0.0.1", int(sys.argv[-1]), workers=1)
