from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

SMALLEST_ZIPPED = 12 * 1024  # anything less arrives in one round trip as it is


class ZipLargePages(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) >= SMALLEST_ZIPPED:
            return super().process_response(request, response)
        return response
