"""Reads and writes recordings, whose syntax tests/releases/README.md gives."""

import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SETTING = re.compile(r"([a-z_]+)=(.*)")
_SILENT_VERBS = {"LET", "HEADER", "SERVE", "HANGUP"}


@dataclass
class Action:
    line: int
    verb: str
    text: str


@dataclass
class Reply:
    status: int  # Of HTTP, or of a process's exit.
    content: Any


@dataclass
class Check:
    """What each of the actions above it must give."""

    view: list[str]
    reply: Reply | None  # None until it is recorded.


@dataclass
class Transcript:
    path: Path
    steps: list[tuple[Action, Check | None]]
    blanks: dict[int, Check]  # By line, those that the file has no reply for.

    @property
    def has_settings(self) -> bool:
        servers = (action for action, _ in self.steps if action.verb == "SERVE")
        return any(SETTING.fullmatch(word) for server in servers for word in server.text.split())


def read(path: Path) -> Transcript:
    transcript = Transcript(path, [], {})
    lines = path.read_text(encoding="utf-8").splitlines()
    check, reply = Check([], None), ""
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        verb, _, text = line.partition(" ")
        if verb == "|":
            check.view = text.split()
        elif verb == ">":
            reply = f"{reply} {text}".strip()
            if following.startswith(">"):
                continue
            if reply:
                status, content = reply.split(" ", 1)
                check.reply = Reply(int(status), json.loads(content))
            else:
                transcript.blanks[number] = check
            check, reply = Check([], None), ""
        elif verb not in ("", "#"):
            transcript.steps.append((Action(number, verb, text), None if verb in _SILENT_VERBS else check))
    return transcript


def write(transcript: Transcript) -> None:
    """Fills in the blanks, and leaves every other line as it is."""
    lines = transcript.path.read_text(encoding="utf-8").splitlines()
    for number, check in transcript.blanks.items():
        if check.reply is not None:
            text = f"{check.reply.status} {json.dumps(check.reply.content, ensure_ascii=False)}"
            parts = textwrap.wrap(text, 118, break_long_words=False, break_on_hyphens=False)
            lines[number - 1] = "\n".join(f"> {part}" for part in parts)
    transcript.path.write_text("\n".join(lines) + "\n", encoding="utf-8")
