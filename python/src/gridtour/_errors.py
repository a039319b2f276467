"""What the package raises and warns with, beside Python's own classes."""

from gridtour.typing import PicksResult, Result


class CheckError(ValueError):
    """A result breaks its problem's rules, or a certificate does not prove its bound."""


class InputWarning(UserWarning):
    """The input is legal but seems mistaken, or a position in it was moved."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `result` is what the call would have returned at its time limit."""

    def __init__(self, result: Result | PicksResult) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return "the best result so far is this exception's .result; at a prompt, that is sys.last_value.result"
