"""Flipped bytes, truncations and missing files."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from proofs.answers import PROFILE_OPTIONS, ask, choose_questions
from proofs.feed import Feed, reference_server, traffic_in
from proofs.server import DidNotStart, Reply, Server
from proofs.trial import Trial, Violation, require

Harm = Callable[[Path, Random], str]  # Says what it has done.

LARGE_BYTES = 100_000  # Such a file is damaged several times a round.

# A mapped dataset is refused after any write to its file, even to a byte that nothing reads.
WRITTEN = "refused for the write itself"


def prove(trial: Trial) -> None:
    """Damages each file of a dataset and of a traffic store in every round: a clear error, or the same answers."""
    dataset = trial.build(trial.folder / "whole", *PROFILE_OPTIONS)
    damage_dataset(trial, dataset)
    damage_store(trial, dataset)


def damage_dataset(trial: Trial, whole: Path) -> None:
    with Server(trial, whole) as server:
        questions = choose_questions(trial, whole, server)
        expected = ask(server, questions)
    dataset = trial.folder / "dataset"
    for file, harm in copies(trial, whole, dataset):
        # Some parts are loaded on first use, so a running server meets damage too.
        is_running = file.suffix == ".sst" and trial.random.random() < 0.3
        deed = "" if is_running else harm(file, trial.random)
        try:
            with Server(trial, dataset) as server:
                deed = deed or harm(file, trial.random)
                outcome = judge(ask(server, questions), expected)
                if is_running and server.request("GET", "/health").status == 500:
                    outcome = WRITTEN
        except DidNotStart as error:
            outcome = judge_refusal(error, dataset)
        except Violation as violation:
            raise Violation(f"with {file.name} {deed}: {violation}") from None
        verify = trial.attempt("verify", dataset)
        require(verify.returncode == 0 or str(dataset) in verify.stderr, f"verify is unclear: {verify.stderr}")
        require(verify.returncode != 0 or outcome in ("harmless", WRITTEN), f"verify overlooks {file.name} {deed}")
        trial.counts[f"dataset damage {outcome}"] += 1


def damage_store(trial: Trial, dataset: Path) -> None:
    whole, store = trial.folder / "whole-store", trial.folder / "store"
    with reference_server(trial, dataset) as reference:
        feed = Feed(trial, dataset, reference)
        # Each start moves the log into a table, so that the traffic lies in both.
        for _ in range(3):
            with Server(trial, dataset, "--traffic-store", whole) as server:
                for _ in range(4):
                    feed.deliver(server, feed.invent(may_be_large=False))
                feed.check(server)
                expected = traffic_in(server), ask(server, feed.questions)
    for file, harm in copies(trial, whole, store):
        deed = harm(file, trial.random)
        try:
            with Server(trial, dataset, "--traffic-store", store) as server:
                require((traffic_in(server), ask(server, feed.questions)) == expected, "the traffic is another")
                reply = feed.invent(may_be_large=False).send(server)
                require(reply.status == 200, f"an update is refused: {reply}")
                outcome = "harmless"
        except DidNotStart as error:
            outcome = judge_refusal(error, store)
        except Violation as violation:
            raise Violation(f"with the store's {file.name} {deed}: {violation}") from None
        trial.counts[f"store damage {outcome}"] += 1


def copies(trial: Trial, whole: Path, copy: Path) -> Iterator[tuple[Path, Harm]]:
    """Makes `copy` anew for each round and file. The harms take turns, so each file soon meets them all."""
    harms = [flip, cut, flip, remove, flip]
    files = [file for file in sorted(whole.iterdir()) for _ in range(8 if file.stat().st_size > LARGE_BYTES else 1)]
    for number in range(trial.rounds):
        for position, file in enumerate(files):
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(whole, copy)
            yield copy / file.name, harms[(number + position) % len(harms)]


def judge(replies: list[Reply], expected: list[Reply]) -> str:
    for reply, right in zip(replies, expected, strict=True):
        is_refusal = reply.status >= 500 and b"damaged dataset" in reply.body
        require(reply == right or is_refusal, f"an answer is wrong: {reply.status} {reply.body[:300]!r}")
    return "harmless" if replies == expected else "refused on first use"


def judge_refusal(error: DidNotStart, folder: Path) -> str:
    require(f"{folder}: " in str(error), f"the error does not name {folder}: {error}")
    return "refused at the start"


def choose_offset(size: int, random: Random) -> int:
    """Anywhere, or near the end, where tables have their index and footer, and logs their last record."""
    return size - 1 - random.randrange(min(size, random.choice([size, size, 2000, 60])))


def flip(file: Path, random: Random) -> str:
    """An empty file gets a byte."""
    content = bytearray(file.read_bytes() or b"\0")
    offset, mask = choose_offset(len(content), random), random.choice([1 << random.randrange(8), 0xFF])
    content[offset] ^= mask
    file.write_bytes(content)
    return f"flipped by {mask:#x} at {offset}"


def cut(file: Path, random: Random) -> str:
    content = file.read_bytes()
    size = choose_offset(len(content) or 1, random)
    file.write_bytes(content[:size])
    return f"cut to {size} bytes"


def remove(file: Path, _: Random) -> str:
    file.unlink()
    return "removed"
