"""Remake docs/pictures/ and docs/screenshot.png from the demo, in Chromium."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

import django
from playwright.sync_api import sync_playwright

from screenshots.camera import ROOT, Camera, make_cover


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help="functions of scenes.py; all, if none is named")
    parser.add_argument("--port", default="8765")
    parser.add_argument("--running", type=Path, help="the folder of a demo that is on that port")
    args = parser.parse_args()
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        sys.exit("The screenshots need chromium on the path.")
    site = f"http://127.0.0.1:{args.port}"
    if args.running:
        photograph(args.running, site, chromium, args.scenes)
    else:
        with fresh_demo(site, args.port) as folder:
            photograph(folder, site, chromium, args.scenes)


@contextmanager
def fresh_demo(site: str, port: str) -> Iterator[Path]:
    command = [sys.executable, "-m", "quizbank.demo", "--port", port]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)}) as demo,
    ):
        try:
            while not _answers(site):
                if demo.poll() is not None:
                    sys.exit("The demo did not start.")
                time.sleep(1)
            yield Path(folder)
        finally:
            demo.terminate()


def _answers(site: str) -> bool:
    with suppress(URLError), urlopen(f"{site}/healthz"):
        return True
    return False


def photograph(folder: Path, site: str, chromium: str, names: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "quizbank.demo.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in this thread
    with chdir(folder):
        django.setup()
    from screenshots.scenes import SCENES

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name in names or SCENES:
            print(name, flush=True)
            SCENES[name](Camera(browser, site))
            for context in browser.contexts:
                context.close()
    make_cover()


if __name__ == "__main__":
    main()
