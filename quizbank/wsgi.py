import os
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """granian sends a list in one piece, which is cheaper than the stream that Django gives."""
    response: Any = _django(environ, start_response)
    if response.streaming:
        return response
    response.close()
    return [response.content]
