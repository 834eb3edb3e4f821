from wsgiref.headers import Headers


def allow_quiz_worker(headers: Headers, path: str, url: str) -> None:
    """Without this header a service worker controls only the pages in its own folder."""
    if "/js/quiz/worker." in url:
        headers["Service-Worker-Allowed"] = "/quizzes/attempts/"
