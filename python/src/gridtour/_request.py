"""One call to the process, from its arguments to its answer or its exception."""

import hashlib
import inspect
import json
import numbers
import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gridtour import _process
from gridtour._encoding import encode, join
from gridtour._errors import CheckError, InputWarning
from gridtour._process import Call, Kind, Message

_ERRORS: dict[Kind, type[Exception]] = {
    Kind.BAD_INPUT: ValueError,
    Kind.FAILED_CHECK: CheckError,
    Kind.TIMED_OUT: TimeoutError,
}


def working_folder() -> str:
    """Return the working directory, or nothing if it has been removed."""
    try:
        return os.getcwd()
    except FileNotFoundError:
        return ""


class Definition(NamedTuple):
    """What a planner is made from, as JSON, and the key under which the process keeps it loaded."""

    text: bytes
    key: str

    @classmethod
    def of(cls, text: bytes) -> "Definition":
        return cls(text, hashlib.sha256(text).hexdigest())


def search_options(time_limit: object, threads: object, gap: object = 0, seed: object = 0) -> dict[str, object]:
    """Check a search's arguments, and return them as a request has them."""
    forever = 1e9  # seconds whose nanoseconds still fit 64 bits
    time_limit = forever if time_limit is None else time_limit
    if not (isinstance(time_limit, numbers.Real) and float(time_limit) > 0):
        raise ValueError(f"time_limit: {time_limit!r} is not a number of seconds above 0, or None for no limit")
    if not (threads is None or (isinstance(threads, numbers.Integral) and 1 <= int(threads) < 1 << 16)):
        raise ValueError(f"threads: {threads!r} is not a count from 1 to 65535, or None for all cores")
    if not (isinstance(gap, numbers.Real) and 0 <= float(gap) <= 1):
        raise ValueError(f"gap: {gap!r} is not a share from 0 to 1")
    if not (isinstance(seed, numbers.Integral) and 0 <= int(seed) < 1 << 64):
        raise ValueError(f"seed: {seed!r} is not a whole number from 0 to 2**64 - 1")
    nanoseconds = max(1, round(min(float(time_limit), forever) * 1e9))
    return {"timeLimit": nanoseconds, "threads": int(threads or 0), "gap": float(gap), "seed": int(seed)}


class Answer(NamedTuple):
    body: bytes
    interrupted: bool


@dataclass(frozen=True)
class Subject:
    """A problem as it was at the time of a call: its JSON, the folder for its paths, and any planner under it."""

    problem: bytes
    folder: str
    planner: Definition | None = None

    @classmethod
    def of(cls, fields: Mapping[str, object], planner: Definition | None = None) -> "Subject":
        return cls(encode(fields, "problem"), working_folder(), planner)

    def ask(
        self,
        action: str,
        options: Mapping[str, object] | None = None,
        *,
        result: bytes = b"null",
        progress: Callable[..., object] | None = None,
        quiet: bool = False,
    ) -> Answer:
        """Make a call. Ctrl-C gives an interrupted answer if the action is a search, and is raised if not."""
        fields = {"action": action, "folder": self.folder, "progress": progress is not None, **(options or {})}
        if self.planner:
            fields["planner"] = self.planner.key
        listener = _Listener(progress, quiet, keeps_best=action in ("solve", "picks"))
        parts = {"problem": self.problem, "result": result}
        outcome = listener.follow(join(fields, **parts))
        if self.planner and outcome.kind is Kind.UNKNOWN_PLANNER and not listener.interrupted:
            outcome = listener.follow(join(fields, **parts, definition=self.planner.text))
        if outcome.kind is Kind.ANSWER:
            return Answer(outcome.body, listener.interrupted)
        if listener.interrupted:
            raise KeyboardInterrupt
        raise _ERRORS.get(outcome.kind, RuntimeError)(outcome.body.decode(errors="replace"))


@dataclass
class _Listener:
    """Passes on a call's warnings and progress, in the caller's thread."""

    progress: Callable[..., object] | None
    quiet: bool
    keeps_best: bool
    interrupted: bool = False

    def follow(self, request: bytes) -> Message:
        with _process.current().begin(request) as call:
            try:
                self._listen(call)
            except KeyboardInterrupt:
                if not self.keeps_best:
                    raise
                self.interrupted, self.progress = True, None
                call.stop()
                self._listen(call)
            return call.outcome()

    def _listen(self, call: Call) -> None:
        for kind, body in call.news():
            if kind is Kind.WARNING and not self.quiet:
                warnings.warn(body.decode(errors="replace"), InputWarning, stacklevel=_level_of_caller())
            elif kind is Kind.PROGRESS and self.progress is not None:
                try:
                    self.progress(json.loads(body))
                except StopIteration:
                    self.progress = None
                    call.stop()


def _level_of_caller() -> int:
    """Return the stack level of the nearest code outside this package."""
    level, frame = 0, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level
