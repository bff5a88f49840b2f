"""Performs a recording's actions in a scratch folder."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from string import Template
from typing import Self

from . import formats, views
from .server import PATIENCE_S, Server
from .transcript import SETTING, Action, Reply

FORMS = ("flag", "variable", "key", "key with dashes")

_FORMATS = Path(__file__).resolve().parents[2] / "formats"
_VARIABLE = re.compile(r"(WAYMARK_\w+)=(.*)")
_USUAL_PORT = 5000


class Session:
    def __init__(self, program: Path, release: Path, folder: Path, form: str) -> None:
        """`form` is the one of FORMS in which servers get their settings."""
        self._program, self._folder, self._form = program, folder, form
        self._names = {"KIB": "x" * 1024}
        self._places: dict[str, tuple[float, float]] = {}
        self._headers: dict[str, str] = {}
        self._server: Server | None = None
        shutil.copytree(_FORMATS, folder / "formats")
        shutil.copytree(release / "profiles", folder / "profiles")
        shutil.copytree(release / "files", folder, dirs_exist_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def perform(self, action: Action, view: list[str]) -> Reply | None:
        text = Template(action.text).substitute(self._names)
        match action.verb:
            case "LET":
                self._define(*text.split(" ", 1))
            case "HEADER":
                name, _, value = text.partition(":")
                self._headers[name] = value.strip()
            case "SERVE":
                self._serve(shlex.split(text))
            case "HANGUP":
                self._running().hang_up()
            case "STOP":
                server = self._running()
                status = self._stop()
                log = {"host": server.host, "requests": formats.logged_requests(server.log.read_text())}
                return Reply(status, views.promised(view, json.dumps(log).encode(), {}, {}))
            case "RUN":
                return self._run(shlex.split(text), view)
            case "READ":
                path = self._folder / text
                return Reply(0, views.promised(view, path.read_bytes(), {}, {})) if path.exists() else Reply(1, "")
            case _:
                return self._ask(action.verb, text, view)
        return None

    def _define(self, name: str, value: str) -> None:
        self._names[name] = value
        if place := re.fullmatch(r"([\d.]+),([\d.]+)", value):
            self._places[name] = float(place[1]), float(place[2])

    def _command(self, words: list[str]) -> tuple[list[str], dict[str, str]]:
        """The arguments, and an environment with none of waymark's variables but those among the words."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("WAYMARK_")}
        environment.update((found[1], found[2]) for found in map(_VARIABLE.fullmatch, words) if found)
        return [str(self._program), *(word for word in words if not _VARIABLE.fullmatch(word))], environment

    def _run(self, words: list[str], view: list[str]) -> Reply:
        words, output = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
        command, environment = self._command(words)
        done = subprocess.run(command, cwd=self._folder, env=environment, capture_output=True, timeout=PATIENCE_S)
        if output:
            (self._folder / output).write_bytes(done.stdout)
        if done.returncode != 0:
            return Reply(done.returncode, {"stdout": formats.decode(done.stdout), "stderr": bool(done.stderr)})
        return Reply(0, views.promised(view, done.stdout, {}, self._places))

    def _serve(self, words: list[str]) -> None:
        self._stop()
        self._headers.clear()
        settings = {"port": "0"} | {found[1]: found[2] for found in map(SETTING.fullmatch, words) if found}
        others = [word for word in words if not SETTING.fullmatch(word)]
        command, environment = self._command(["serve", *others, *self._spell(settings)])
        self._server = Server(command, self._folder, environment)
        if self._server.port == _USUAL_PORT:
            raise RuntimeError(f"the port is not read from a {self._form}")

    def _spell(self, settings: dict[str, str]) -> list[str]:
        if self._form == "flag":
            return [word for key, value in settings.items() for word in (f"--{key.replace('_', '-')}", value)]
        if self._form == "variable":
            return [f"WAYMARK_{key.upper()}={value}" for key, value in settings.items()]
        with (self._folder / "settings.toml").open("w") as file:
            for key, value in settings.items():
                literal = value if value.isdigit() or value in ("true", "false") else json.dumps(value)
                print(key if self._form == "key" else key.replace("_", "-"), "=", literal, file=file)
        return ["--config", "settings.toml"]

    def _ask(self, method: str, text: str, view: list[str]) -> Reply:
        target, _, body = text.partition(" ")
        headers = {"Content-Type": "application/json" if method == "POST" else "text/csv"} if body else {}
        headers = {name: value for name, value in (headers | self._headers).items() if value}
        status, received, data = self._running().ask(method, target, body.replace("\\n", "\n").encode(), headers)
        return Reply(status, views.promised(view, data, received, self._places))

    def _running(self) -> Server:
        if self._server is None:
            raise RuntimeError("no SERVE comes before this action")
        return self._server

    def _stop(self) -> int:
        server, self._server = self._server, None
        return server.stop() if server else 0
