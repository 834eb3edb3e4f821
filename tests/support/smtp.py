"""A real mail server on loopback, which asks for STARTTLS and a password."""

import asyncio
import ssl
import threading
from email import message_from_bytes, policy

import pytest

from benchmarks.harness import free_port
from quizbank.site import environment


class MailServer:
    def __init__(self):
        self.received = []
        self.password = b"p@ss"
        self.sign_ins = 0
        self.refuses = {}  # an address, or "DATA" -> the reply
        self.hangs = False
        self.hanging, self.released = threading.Event(), threading.Event()

    @property
    def recipients(self):
        return [mail["To"] for mail in self.received]

    def check_password(self, _mechanism, user, password):
        self.sign_ins += 1
        return (user, password) == (b"quiz", self.password)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.hangs:
            self.hanging.set()
            await asyncio.to_thread(self.released.wait, 60)
        if address not in self.refuses:
            envelope.mail_from = address
        return self.refuses.get(address, "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refuses.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.refuses:
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refuses.get("DATA", "250 OK")


@pytest.fixture
def smtp(settings, monkeypatch, tmp_path):
    """The site is pointed at it through the operator's own settings."""
    import trustme
    from aiosmtpd.controller import Controller

    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    server, port = MailServer(), free_port()
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://quiz:p%40ss@127.0.0.1:{port}")
    monkeypatch.setenv("QUIZBANK_FROM_EMAIL", "Quizbank, CS Dept <q@example.org>")
    for name, value in (environment.email() | {"EMAIL_ENABLED": True}).items():
        setattr(settings, name, value)
    controller = Controller(
        server,
        "127.0.0.1",
        port,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        auth_callback=server.check_password,
    )
    controller.start()
    yield server
    server.released.set()
    controller.stop()
