"""One line that shows how a long call is going, in a terminal or a notebook."""

import sys
import time
from typing import Any

from .results import Progress

PATIENCE = 0.5
"""The seconds before it appears, and between two updates."""


def is_watched() -> bool:
    return _is_notebook() or (sys.stderr is not None and sys.stderr.isatty())


def _is_notebook() -> bool:
    return "ipykernel" in sys.modules


class Line:
    def __init__(self) -> None:
        self._started = self._shown = time.monotonic()
        self._width = 0
        self._handle: Any = None

    def __call__(self, progress: Progress) -> None:
        now = time.monotonic()
        if now - self._shown >= PATIENCE:
            self._shown = now
            self._show(f"{now - self._started:.0f} s: {progress}")

    def clear(self) -> None:
        if self._width:
            self._show("")

    def _show(self, text: str) -> None:
        if not _is_notebook():
            from shutil import get_terminal_size

            text = text[: get_terminal_size().columns - 1]
            print(f"\r{text:<{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        elif self._handle is None:
            display = sys.modules["IPython.display"].display
            self._handle = display({"text/plain": text}, raw=True, display_id=True)
        else:
            self._handle.update({"text/plain": text}, raw=True)
        self._width = len(text)
