import gzip

from django.http import HttpResponse

from quizbank.site.compression import ZipLargePages


def sent(rf, text, site="none"):
    request = rf.get("/", headers={"Accept-Encoding": "gzip", "Sec-Fetch-Site": site})
    return ZipLargePages(lambda request: HttpResponse(text))(request).content


def test_a_large_page_travels_zipped_and_a_small_one_as_it_is(rf):
    assert gzip.decompress(sent(rf, "x" * 7000)) == b"x" * 7000
    assert sent(rf, "x" * 3000) == b"x" * 3000


def test_a_page_that_has_the_line_to_itself_may_be_larger_before_it_is_zipped(rf):
    assert sent(rf, "x" * 7000, "same-origin") == b"x" * 7000
    assert gzip.decompress(sent(rf, "x" * 13_000, "same-origin")) == b"x" * 13_000
