"""The messages that every system is judged on: their conversations, their directions, and their rows in a file."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from pathlib import Path

from sotto_tools.engine import Row
from sotto_tools.errors import ToolError

MAX_TURNS = 24  # The engine reads no earlier ones.


def has_patterns(row: Row) -> bool:
    return "want" in row or "avoid" in row


def is_judged(row: Row) -> bool:
    """Any other row is only a turn of its conversation."""
    return "reference" in row or has_patterns(row)


def with_reference(rows: Sequence[Row]) -> list[int]:
    return [index for index, row in enumerate(rows) if "reference" in row]


def language_of(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def by_direction(rows: Sequence[Row], indices: Iterable[int]) -> dict[str, list[int]]:
    """With "all" first, unless there is just one direction and it has a name."""
    indices = list(indices)
    groups = defaultdict(list)
    for index in indices:
        if "source_lang" in (row := rows[index]) and "target_lang" in row:
            groups[f"{row['source_lang']}-{row['target_lang']}"].append(index)
    return ({} if not indices or indices in groups.values() else {"all": indices}) | dict(sorted(groups.items()))


def earlier(rows: Sequence[Row], index: int, most: int = MAX_TURNS) -> range:
    """The turns before a message, oldest first."""
    first, name = index, rows[index].get("conversation")
    while name is not None and first > max(index - most, 0) and rows[first - 1].get("conversation") == name:
        first -= 1
    return range(first, index)


def alone(row: Row) -> Row:
    """The message with no context."""
    return {field: row[field] for field in ("source_lang", "target_lang", "source", "formality") if field in row}


def in_context(rows: Sequence[Row], translations: Sequence[str], index: int) -> Row:
    """The message as a row that brings its own history, as the system that wrote `translations` had it."""
    turns = [
        {"language": rows[turn]["source_lang"], "text": rows[turn]["source"], "translation": translations[turn]}
        for turn in earlier(rows, index)
    ]
    row = rows[index]
    return alone(row) | {field: row[field] for field in ("category", "window") if field in row} | {"turns": turns}


def excerpt(row: Row) -> str:
    return f'"{(row.get("source") or row.get("reference", ""))[:60]}"'


def match_rows(rows: Sequence[Row], given: Sequence[Row], path: Path, *, may_have_more: bool) -> list[str]:
    """The translation that the file `path` has for each of `rows`. Its rows, `given`, may be in another order."""
    judged = [[row for row in side if is_judged(row)] for side in (rows, given)]
    fields = [
        field for field in ("source", "reference") if all(any(field in r for r in side) for side in (rows, given))
    ]
    if not fields:
        raise ToolError(f'{path}: Its rows need a "reference" or a "source", to be matched with the other messages')
    # These tell a repeated message from its twin, but only where both sides name them alike.
    fields += [
        field
        for field in ("conversation", "source_lang", "target_lang")
        if Counter(row.get(field) for row in judged[0]) == Counter(row.get(field) for row in judged[1])
    ]

    def key(row: Row) -> tuple[str, ...]:
        return tuple(" ".join(row.get(field, "").split()) for field in fields)

    waiting: dict[tuple[str, ...], deque[Row]] = defaultdict(deque)
    for row in given:
        waiting[key(row)].append(row)
    translations = []
    for row in rows:
        found = twins.popleft() if (twins := waiting[key(row)]) else {}
        if is_judged(row) and not found:
            raise ToolError(f"{path} has no row for {excerpt(row)}. Every system needs the same sources and references")
        if is_judged(row) and "translation" not in found:
            raise ToolError(f'{path}: line {found["line"]}: It has no "translation"')
        translations.append(found.get("translation", ""))
    extra = next((row for twins in waiting.values() for row in twins if is_judged(row)), None)
    if extra and not may_have_more:
        raise ToolError(f"{path}: line {extra['line']}: Another file has no row for {excerpt(extra)}")
    return translations
