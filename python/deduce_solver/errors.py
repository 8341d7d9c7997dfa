"""What can go wrong. Each message is the engine's, and names the cause."""

from typing import Any


class DeduceError(Exception):
    """Any error of the engine."""


class InputError(DeduceError, ValueError):
    """A word, list, option or file cannot be understood."""


class ContradictionError(InputError):
    """No answer fits the rows."""


class FileError(DeduceError, OSError):
    """A file could not be read or written."""


class TooLargeError(DeduceError):
    """The job is beyond a stated limit, or does not fit the memory."""


class StoppedError(DeduceError, TimeoutError):
    """The time ran out on a job that has no partial result."""


class InputWarning(UserWarning):
    """Something was skipped or assumed in reading a list or a table."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C has ended a call. `result` is the best that it had found."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return "the best result so far is in this exception's `result`, and in the solver's `interrupted`"
