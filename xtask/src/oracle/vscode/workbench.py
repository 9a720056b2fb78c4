"""A VS Code window of our own, worked by keyboard and read from the screen."""

import os
import re
import secrets
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from playwright.sync_api import Page, sync_playwright

T = TypeVar("T")

SETTINGS = """{
  "window.title": "[${activeEditorLong}]",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "terminal.integrated.gpuAcceleration": "off",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "git.enabled": false
}"""
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
ROW = re.compile(r"(Error|Warning|Info): (.*) at line (\d+) and character (\d+)", re.DOTALL)
HEADING = re.compile(r"\d+ problems in file (\S+)")


@dataclass(frozen=True)
class Problem:
    """A row of the Problems panel, and the place that choosing it opened."""

    severity: str
    message: str
    file: Path
    line: int
    column: int


def wait_for(what: str, attempt: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 120
    while not (found := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.1)
    return found


class Workbench:
    def __init__(self, page: Page) -> None:
        self.page = page

    def choose(self, typed: str, label: str) -> None:
        """Picks an entry of the list that is open."""
        self.page.locator(".quick-input-box input").fill(typed)
        rows = self.page.locator(".quick-input-list .monaco-list-row")
        rows.filter(has=self.page.get_by_text(label, exact=True)).first.click()

    def command(self, name: str) -> None:
        self.page.keyboard.press("F1")
        self.choose(f">{name}", name)

    def run_task(self, label: str) -> str:
        """Returns the end of the task's terminal, without its spacing."""

        def list_tasks() -> bool:
            # The command does nothing until the window has started its extensions.
            self.command("Tasks: Run Task")
            self.page.wait_for_timeout(1000)
            return self.page.get_by_placeholder("Select the task to run").is_visible()

        wait_for("no task is offered", list_tasks)
        self.choose(label, label)

        def screen() -> str | None:
            # The panel turns to Problems by itself when there are some.
            self.page.locator(".panel .action-label", has_text="Terminal").first.click()
            text = "".join(self.page.locator(".xterm-rows:visible").all_inner_texts())
            text = "".join(text.split())
            return text if "Terminalwillbereused" in text else None

        text = wait_for(f"the task `{label}` does not end", screen)
        self.command("Terminal: Kill All Terminals")
        self.page.locator(".xterm-rows").wait_for(state="detached")
        return text

    def problems(self) -> list[Problem]:
        self.command("Problems: Focus on Problems View")
        self.page.wait_for_timeout(2000)
        found: list[Problem] = []
        # The list holds only the rows in view, so it is walked with the keyboard.
        focused = self.page.locator(".markers-panel .monaco-list-row.focused")
        if not self.page.locator(".markers-panel .monaco-list-row:visible").count():
            return found
        self.page.locator(".markers-panel .monaco-list").focus()
        self.page.keyboard.press("Home")
        last, name = None, ""
        while (index := focused.get_attribute("data-index")) != last:
            last, label = index, focused.get_attribute("aria-label") or ""
            if heading := HEADING.match(label):
                name = heading[1]
            elif row := ROW.match(label):
                line, column = int(row[3]), int(row[4])
                found.append(Problem(row[1], row[2], self.opened(name, line, column), line, column))
            self.page.keyboard.press("ArrowDown")
        return found

    def opened(self, name: str, line: int, column: int) -> Path:
        """The file on show, once it has this name and the cursor is at this place."""
        status = self.page.locator('[id="status.editor.selection"]')

        def file() -> Path | None:
            shown = Path(self.page.title().partition("[")[2].rpartition("]")[0])
            is_at_place = f"Ln {line}, Col {column} " in "".join(status.all_inner_texts()) + " "
            # Bitcode is not shown as text, so it has no cursor.
            return shown if shown.name == name and (is_at_place or shown.suffix == ".bc") else None

        return wait_for(f"{name}:{line}:{column} does not open", file)


@contextmanager
def open_folder(folder: Path, home: Path) -> Iterator[Workbench]:
    """Serves VS Code on a free port of this machine, with its state in `home`."""
    settings = home / "data/User/settings.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(SETTINGS)
    # VS Code takes its PATH from a login shell, which resets it.
    (home / ".profile").write_text(f"PATH={shlex.quote(os.environ['PATH'])}\n")
    password, log = secrets.token_hex(), home / "log"
    command = [
        *("code-server", "--bind-addr", "127.0.0.1:0", "--config", str(home / "config.yaml")),
        *("--user-data-dir", str(home / "data"), "--extensions-dir", str(home / "extensions")),
        *("--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"),
    ]
    # An empty gallery keeps the server from asking a marketplace for anything.
    environment = os.environ | {"EXTENSIONS_GALLERY": "{}", "PASSWORD": password, "HOME": str(home), "SHELL": "/bin/sh"}
    with log.open("w") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        address = wait_for("code-server does not start", lambda: re.search(r"http://127\S+", log.read_text()))[0]
        with sync_playwright() as playwright:
            chromium = shutil.which("chromium") or "chromium"
            browser = playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS)
            page = browser.new_page(viewport={"width": 1200, "height": 800})
            page.set_default_timeout(120_000)
            page.request.post(f"{address}login", form={"password": password})
            page.goto(f"{address}?folder={quote(str(folder))}")
            page.locator(".explorer-item").first.wait_for()
            yield Workbench(page)
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
