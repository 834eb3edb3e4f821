"""The nginx configuration in docs/deploying.md, in front of the real server."""

import gzip
import http.client
import re
import shutil
import ssl
import subprocess
import time
from contextlib import closing, contextmanager

import pytest

from benchmarks.harness import ROOT, Client, Server, free_port
from tests.browser.sitting import press, wait_until_kept
from tests.support.browser import require_program
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.own_site

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=quizbank"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx(folder, port, server):
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.DOTALL)[1]
    here = {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/quizbank": str(folder),
        "/var/log/nginx": str(folder),
    }
    for documented, ours in here.items():
        site = site.replace(documented, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {site} }}")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


@pytest.fixture
def port():
    require_program(NGINX, "nginx")
    require_program(shutil.which("openssl"), "openssl")
    return free_port()


@pytest.fixture
def page(browser_type, browser_type_launch_args, port):
    """A service worker needs the whole browser to accept the certificate."""
    flags = [*browser_type_launch_args["args"], "--ignore-certificate-errors"]
    with closing(browser_type.launch(**browser_type_launch_args | {"args": flags})) as browser:
        yield browser.new_context(base_url=f"https://127.0.0.1:{port}").new_page()


def test_the_site_works_behind_tls_and_stops_cleanly(page, port, tmp_path, quizbank, capfd):
    """One test, since starting the server is most of its cost."""
    settings = {"QUIZBANK_URL": f"https://127.0.0.1:{port}"}
    with Server(env=settings) as server, nginx(tmp_path, port, server):
        link = quizbank("setup_link", **settings).strip()
        create_the_administrator(page, link)
        upload_and_download(page, tmp_path / "large.yaml")
        sit_a_quiz_and_reload_it_offline(page)
        post_with_forged_headers(port, tmp_path / "fullchain.pem")
        assert "The site is running" in quizbank("restore", "any-backup", status=1)
        server.process.terminate()
        assert server.process.wait(timeout=60) == 0

    logged = capfd.readouterr().err + "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "/invitation/[hidden] (POST, no account, from 127.0.0.2)" in logged
    assert "POST /account/setup/[hidden] 302" in logged
    for unwanted in ("SECRET", link.split("/")[-2], "192.0.2.1", "Traceback", "panic", "Killing"):
        assert unwanted not in logged


def post_with_forged_headers(port, certificate):
    client, trusting = Client(port), ssl.create_default_context(cafile=certificate)
    client.connection = http.client.HTTPSConnection(
        "127.0.0.1", port, context=trusting, source_address=("127.0.0.2", 0)
    )
    with closing(client):
        assert b"</html>" in gzip.decompress(client.get("/").body)
        own = {"Origin": f"https://127.0.0.1:{port}", "X-CSRFToken": client.cookies["csrftoken"]}
        forged = {"Origin": "https://elsewhere.example", "X-Forwarded-For": "192.0.2.1"}
        assert client.send("POST", "/invitation/SECRET/", "", own).status == 404
        assert client.send("POST", "/invitation/SECRET/", "", own | forged).status == 403


def create_the_administrator(page, link):
    page.goto(link)
    for name, typed in {"name": "Ada", "email": "ada@example.org", "password": PASSWORD}.items():
        page.locator(f"[name={name}]").fill(typed)
    page.keyboard.press("Enter")
    page.get_by_text("You are the administrator").wait_for()
    secure = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()}
    assert secure == {"csrftoken": True, "known_browser": True, "sessionid": True}


def upload_and_download(page, large):
    page.goto("/bank/upload/")
    large.write_bytes(b"#" * 6_000_000)
    page.locator("[type=file]").set_input_files(large)
    press(page, "Check and import")
    page.get_by_text("may be at most 5 MB").first.wait_for()  # our refusal, not nginx's
    page.goto("/account/")
    with page.expect_download() as download:
        press(page, "Download my data")
    assert "ada@example.org" in download.value.path().read_text()


def sit_a_quiz_and_reload_it_offline(page):
    page.goto("/quizzes/")
    page.get_by_role("link", name="Quick 10").click()
    press(page, "Start")
    page.wait_for_url("**/attempts/*/")
    wait_until_kept(page)
    with page.expect_response("**/save") as saved:
        press(page, "Mark for review")
    assert saved.value.status == 200
    page.context.set_offline(True)
    assert page.reload().from_service_worker
    page.get_by_role("timer").wait_for()
