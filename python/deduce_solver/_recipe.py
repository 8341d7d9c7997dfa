"""Turns Python's values into the engine's recipe, whose readers then treat them as they treat files."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _engine

LISTS = ("answers", "guesses", "past", "exclude", "avoid")
TEXTS = ("compare", "where", "digraphs", "same")


def recipe(options: Mapping[str, Any]) -> dict[str, Any]:
    """Files are read now, so that the recipe can be pickled."""
    return {key: None if value is None else _ingredient(key, value) for key, value in options.items()}


def texts(value: Any) -> list[str]:
    """One text or several, or a mapping as `KEY=VALUE`."""
    if isinstance(value, Mapping):
        return [f"{key}={own}" for key, own in value.items()]
    return [value] if isinstance(value, str) else [str(own) for own in value]


def is_table(value: Any) -> bool:
    """Is it a data frame, or a list of records?"""
    has_records = isinstance(value, list | tuple) and any(isinstance(own, Mapping) for own in value[:1])
    return has_records or hasattr(value, "columns")


def _ingredient(key: str, value: Any) -> Any:
    if key == "weights":
        return value if isinstance(value, str) and value == "common" else {"listed": _source(key, value)}
    if key == "table" or key in LISTS:
        return _source(key, value)
    if key in ("matrix", "matrix_names"):
        return {"name": os.fspath(value), "bytes": _engine.read(value, True)}
    if key in TEXTS:
        return texts(value) if value else []
    return value


def _source(key: str, value: Any) -> dict[str, Any] | None:
    if isinstance(value, str | os.PathLike):
        return {"name": os.fspath(value), "bytes": _engine.read(value, False)}
    if hasattr(value, "columns"):
        content = _records(value)
    elif key == "weights":
        content = {str(name): weight for name, weight in dict(value).items()}
    else:
        content = list(value) if key == "table" else [str(word) for word in value]
    if not content and key in LISTS and key != "answers":
        return None
    return {"name": key, "bytes": json.dumps(_plain(content), ensure_ascii=False).encode()}


def _records(frame: Any) -> Any:
    if hasattr(frame, "to_dicts"):
        return frame.to_dicts()
    if frame.index.name is not None or frame.index.inferred_type == "string":
        frame = frame.reset_index()
    return json.loads(frame.to_json(orient="records", date_format="iso", double_precision=15))


def _plain(value: Any) -> Any:
    """`value` in the types that JSON has."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(own) for key, own in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    return [_plain(own) for own in value] if isinstance(value, Iterable) else str(value)
