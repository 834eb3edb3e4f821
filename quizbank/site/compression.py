from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from quizbank.site.http import from_htmx

SMALLEST_ZIPPED = 12 * 1024  # anything less arrives in one round trip as it is
SMALLEST_FIRST_PAGE = 6 * 1024  # which shares the line with its styles, scripts and font


class ZipLargePages(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_from_here = (
            from_htmx(request) or request.META.get("HTTP_SEC_FETCH_SITE") == "same-origin"
        )
        smallest = SMALLEST_ZIPPED if is_from_here else SMALLEST_FIRST_PAGE
        if isinstance(response, HttpResponse) and len(response.content) >= smallest:
            return super().process_response(request, response)
        return response
