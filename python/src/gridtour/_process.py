"""The one child process, and the messages to and from it. internal/app/worker is the other end.

Only this module's two threads touch the pipes, so Ctrl-C never cuts a message short.
"""

import atexit
import contextlib
import enum
import itertools
import os
import queue
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple, cast

_HEADER = struct.Struct(">QcQ")  # the call's number, the kind, and the bytes that follow
_PROGRAM = Path(__file__).absolute().with_name("gridtour.exe" if sys.platform == "win32" else "gridtour")


class Kind(enum.Enum):
    BEGIN = b"b"
    STOP = b"s"
    WARNING = b"w"
    PROGRESS = b"p"
    ANSWER = b"a"
    BAD_INPUT = b"i"
    FAILED_CHECK = b"c"
    TIMED_OUT = b"t"
    UNKNOWN_PLANNER = b"u"
    FAILURE = b"f"


class Message(NamedTuple):
    kind: Kind
    body: bytes


class Call:
    """One request's side of the process. Leaving its `with` block stops any work that remains."""

    def __init__(self, process: "Process", number: int) -> None:
        self._process = process
        self._number = number
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        # Kept out of the queue, where an interrupt could lose it.
        self._outcome: Message | None = None

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the search as its time limit would."""
        if self._outcome is None:
            self._process.send(self._number, Kind.STOP)

    def deliver(self, message: Message) -> bool:
        """Take a message from the process, and return whether it is the last."""
        is_last = message.kind not in (Kind.WARNING, Kind.PROGRESS)
        if is_last:
            self._outcome = message
        self._inbox.put(None if is_last else message)
        return is_last

    def news(self) -> Iterator[Message]:
        """Yield the warnings, and the progress that is not stale, until there is an outcome."""
        while self._outcome is None or not self._inbox.empty():
            try:
                message = self._inbox.get(timeout=0.1)  # on Windows, Ctrl-C does not end a wait
            except queue.Empty:
                continue
            if message and (message.kind is Kind.WARNING or self._inbox.empty()):
                yield message

    def outcome(self) -> Message:
        """Return the last message, once `news` has ended."""
        assert self._outcome is not None
        return self._outcome


class Process:
    """A running `gridtour worker`, which ends when its input does. Any thread may begin a call."""

    def __init__(self) -> None:
        # In a group of its own, it does not get the terminal's Ctrl-C.
        self._child = subprocess.Popen(
            [_PROGRAM, "worker"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=_PROGRAM.anchor,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._input = cast("IO[bytes]", self._child.stdin)
        self._output = cast("IO[bytes]", self._child.stdout)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._numbers = itertools.count()
        self._calls: dict[int, Call] = {}
        self._farewell: Message | None = None
        self._lock = threading.Lock()
        for work in (self._write, self._read):
            threading.Thread(target=work, name="gridtour", daemon=True).start()

    def is_alive(self) -> bool:
        return self._farewell is None and self._child.poll() is None

    def begin(self, request: bytes) -> Call:
        with self._lock:
            number = next(self._numbers)
            call = self._calls[number] = Call(self, number)
            if self._farewell:
                call.deliver(self._farewell)
        self.send(number, Kind.BEGIN, request)
        return call

    def send(self, number: int, kind: Kind, body: bytes = b"") -> None:
        self._outbox.put(_HEADER.pack(number, kind.value, len(body)) + body)

    def close(self) -> None:
        """End the child, and wait for it."""
        self._outbox.put(None)
        try:
            self._child.wait(timeout=1)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def disown(self) -> None:
        """After a fork, let go of the parent's child, which must see its input end when the parent does."""
        self._input.close()
        self._output.close()
        self._child.returncode = 0

    def _write(self) -> None:
        with self._input, contextlib.suppress(OSError):  # the reader reports a dead child
            for message in iter(self._outbox.get, None):
                rest = memoryview(message)
                while rest:
                    rest = rest[self._input.write(rest) :]

    def _read(self) -> None:
        try:
            with self._output, contextlib.suppress(EOFError):
                while True:
                    number, kind, size = _HEADER.unpack(self._take(_HEADER.size))
                    message = Message(Kind(kind), self._take(size))
                    if number in self._calls and self._calls[number].deliver(message):
                        del self._calls[number]
        finally:
            self.close()
            text = f"gridtour's process ended with status {self._child.returncode}; the next call starts another"
            with self._lock:
                self._farewell = Message(Kind.FAILURE, text.encode())
                for call in self._calls.values():
                    call.deliver(self._farewell)

    def _take(self, size: int) -> bytes:
        pieces = []
        while size:
            piece = self._output.read(min(size, 1 << 16))
            if not piece:
                raise EOFError
            pieces.append(piece)
            size -= len(piece)
        return b"".join(pieces)


_current: Process | None = None
_starting = threading.Lock()


def current() -> Process:
    """Return the process, which starts on first use and again if it has died."""
    global _current
    with _starting:
        if _current is None or not _current.is_alive():
            _current = Process()
        return _current


@atexit.register
def _close() -> None:
    if _current:
        _current.close()


def _forget() -> None:
    global _current, _starting
    if _current:
        _current.disown()
    _current, _starting = None, threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget)
