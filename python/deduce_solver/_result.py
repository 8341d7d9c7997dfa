"""What all results share. Their fields are those of the engine's own types, as in the command line's JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic, TypeVar, overload

from . import _display


class Result:
    """Each field is an attribute."""

    _parts: ClassVar[Mapping[str, type[Result]]] = {}
    """The fields that hold other results, or lists of them."""
    _table: ClassVar[str | None] = None
    """The one of those that its records come from."""

    def __init__(self, fields: dict[str, Any], **attachments: Any) -> None:
        self._fields = fields
        vars(self).update(fields, **attachments)
        for name, kind in self._parts.items():
            part = fields.get(name)
            if isinstance(part, list):
                setattr(self, name, [kind(own) for own in part])
            elif isinstance(part, dict):
                setattr(self, name, kind(part))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values: what the command line prints with `--json`."""
        from copy import deepcopy

        return deepcopy(self._fields)

    def to_records(self) -> list[dict[str, Any]]:
        """The rows of its table, or else itself as one row. `pandas.DataFrame` takes them as they are."""
        fields = self.to_dict()
        return list(fields[self._table]) if self._table else [fields]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({_display.arguments(self._fields)})"

    def _repr_html_(self) -> str:
        return _display.html(type(self).__name__, self._fields)


Entry = TypeVar("Entry", bound=Result)


class Listed(Result, Generic[Entry]):
    """A result that is also the list of its table's entries."""

    def _entries(self) -> list[Entry]:
        return list(getattr(self, str(self._table)))

    def __len__(self) -> int:
        return len(self._entries())

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries())

    @overload
    def __getitem__(self, at: int) -> Entry: ...
    @overload
    def __getitem__(self, at: slice) -> list[Entry]: ...
    def __getitem__(self, at: int | slice) -> Entry | list[Entry]:
        return self._entries()[at]
