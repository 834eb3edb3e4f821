"""Firefox and WebKit, which Playwright cannot drive, and a line to them that can be cut."""

import os
import select
import shutil
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from marionette_driver.marionette import Marionette
from selenium import webdriver

from benchmarks.harness import free_port
from tests.support.browser import PATIENCE_MS, require_program


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    require_program(path, names[0])
    return path


@contextmanager
def firefox(folder):
    driver = Marionette(
        bin=program("firefox-esr", "firefox"),
        port=free_port(),
        headless=True,
        gecko_log=str(folder / "gecko.log"),
        workspace=str(folder),
    )
    driver.get = driver.navigate  # the one name in which it differs from Selenium
    try:
        driver.start_session()
        yield driver
    finally:
        driver.quit(in_app=False, clean=True)


@contextmanager
def webkit(folder):
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(folder),
            }
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def eventually(condition):
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while not (result := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return result


class Line(socketserver.ThreadingTCPServer):
    """Relays to a server on loopback. While `is_cut`, it drops every connection."""

    daemon_threads = True
    is_cut = False

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.target = urlsplit(url).hostname, urlsplit(url).port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def finish_request(self, near, _):
        with socket.create_connection(self.target) as far, suppress(OSError):
            while not self.is_cut:
                for end in select.select([near, far], [], [], 0.05)[0]:
                    if self.is_cut or not (data := end.recv(65536)):
                        return
                    (far if end is near else near).sendall(data)

    def __exit__(self, *_):
        self.is_cut = True
        self.shutdown()
        self.server_close()
