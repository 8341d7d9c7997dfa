"""Results as short text, and as tables for a notebook."""

from collections.abc import Mapping, Sequence
from typing import Any

MOST_ITEMS = 8
MOST_ROWS = 30


def arguments(fields: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_short(value)}" for name, value in fields.items() if value is not None)


def _short(value: Any) -> str:
    if isinstance(value, dict):
        return f"({arguments(value)})"
    if isinstance(value, list):
        return f"[{_some([_short(own) for own in value[:MOST_ITEMS]], len(value))}]"
    return repr(round(value, 4) if isinstance(value, float) else value)


def _some(shown: Sequence[str], count: int) -> str:
    return ", ".join(shown) + (f" and {count - len(shown):,} more" if count > len(shown) else "")


def html(title: str, fields: Mapping[str, Any]) -> str:
    """The plain fields as one table, and under it a table for each list of records."""
    lines, tables = [], []
    for name, value in fields.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            tables.append(_table(name, value))
        elif name == "distribution" and value:
            tables.append(_bars(value))
        elif value is not None and value != []:
            lines.append(f'<tr><th>{name}</th><td style="text-align:left">{_cell(value)}</td></tr>')
    return f"<div><b>{title}</b><table>{''.join(lines)}</table>{''.join(tables)}</div>"


def _table(title: str, records: Sequence[Mapping[str, Any]]) -> str:
    columns = list({name: None for record in records for name, value in record.items() if value is not None})
    rows = ["".join(f"<th>{name}</th>" for name in columns)]
    rows += ["".join(f"<td>{_cell(own.get(name))}</td>" for name in columns) for own in records[:MOST_ROWS]]
    caption = title if len(records) <= MOST_ROWS else f"{title}: {MOST_ROWS} of {len(records):,}"
    return f"<table><caption>{caption}</caption>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _bars(counts: Sequence[int]) -> str:
    bar = '<div style="height:1em;background:#4a8f5b;width:{:.0f}px"></div>'.format
    rows = (
        f"<tr><th>{turns}</th><td>{count:,}</td><td>{bar(240 * count / max(counts))}</td></tr>"
        for turns, count in enumerate(counts, 1)
    )
    return f"<table><tr><th>guesses</th><th>games</th><th></th></tr>{''.join(rows)}</table>"


def _cell(value: Any) -> str:
    from html import escape

    if isinstance(value, list):
        return _some([_cell(own) for own in value[:MOST_ITEMS]], len(value))
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_cell(own)}" for name, own in value.items() if own not in (None, []))
    if isinstance(value, float):
        return f"{value:.4f}"
    # A notebook would take text between two dollar signs for a formula, unless they are in separate elements.
    return "" if value is None else escape(str(value)).replace("$", "<span>$</span>")
