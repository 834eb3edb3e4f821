import gzip

from django.http import HttpResponse

from quizbank.site.compression import ZipLargePages


def sent(rf, text):
    request = rf.get("/", headers={"Accept-Encoding": "gzip"})
    return ZipLargePages(lambda request: HttpResponse(text))(request).content


def test_a_large_page_travels_zipped_and_a_small_one_as_it_is(rf):
    assert gzip.decompress(sent(rf, "x" * 7000)) == b"x" * 7000
    assert sent(rf, "x" * 3000) == b"x" * 3000
