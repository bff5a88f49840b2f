"""A keep-alive HTTP client for asyncio that can be slow or vanish. It hides no failure by asking again."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from proofs.server import NoReply, Reply
from proofs.trial import PATIENCE_SECONDS, require
from proofs.workload import Question

PART_BYTES = 1 << 18


class Client:
    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        try:
            self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        except OSError as error:
            raise NoReply(f"cannot connect: {error!r}") from None
        return self._streams

    def close(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()
        self._streams = None

    async def ask(self, question: Question, pause: float = 0) -> Reply:
        """A slow client pauses between the parts of its request, and between those of the reply."""
        reader, writer = await self.connect()
        message = encode(question)
        step = len(message) // 4 + 1 if pause else len(message)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                for start in range(0, len(message), step):
                    writer.write(message[start : start + step])
                    await asyncio.sleep(pause)
                return await self._read_reply(reader, pause)
        except (OSError, EOFError) as error:
            raise NoReply(f"{question.method} {question.target[:200]} gets no reply: {error!r}") from None

    async def vanish(self, question: Question, share: float, seconds: float) -> None:
        """Sends that share of the request, and is gone so much later."""
        _, writer = await self.connect()
        message = encode(question)
        writer.write(message[: int(len(message) * share)])
        await asyncio.sleep(seconds)
        self.close()

    async def _read_reply(self, reader: asyncio.StreamReader, pause: float) -> Reply:
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        require("transfer-encoding" not in headers, "a reply is chunked, which VROOM cannot read")
        length = int(headers["content-length"]) if "content-length" in headers else None
        body = bytearray()
        while len(body) != length and (part := await reader.read(PART_BYTES)):
            body += part
            await asyncio.sleep(pause)
        if length is None or headers.get("connection") == "close":
            self.close()
        if length is not None and len(body) < length:
            raise EOFError(f"{len(body)} of {length} bytes")
        return Reply(int(status.split()[1]), bytes(body))


def encode(question: Question) -> bytes:
    head = f"{question.method} {question.target} HTTP/1.1\r\nHost: waymark\r\n"
    if question.body is not None:
        head += f"Content-Type: application/json\r\nContent-Length: {len(question.body)}\r\n"
    return f"{head}\r\n{question.body or ''}".encode()


async def run_together(*works: Coroutine[Any, Any, None]) -> None:
    """Runs them all to their end, or to the first violation."""
    try:
        async with asyncio.TaskGroup() as group:
            for work in works:
                group.create_task(work)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
