import pytest


@pytest.mark.parametrize("url", ["/account/sign-in/", "/practice/", "/no-such-page"])
def test_pages_redirects_and_errors_carry_the_whole_policy(client, db, url):
    assert set(client.get(url)["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
        "style-src-attr 'unsafe-inline'",
    }
