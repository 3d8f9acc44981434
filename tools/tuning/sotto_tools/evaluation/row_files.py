"""Reads files of outputs and contrastive sets, as JSON Lines, JSON or a table. It needs no engine."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.files import read_text

# Each field's other names, in letters alone. An earlier name wins.
FIELDS = {
    "source": "src sourcetext original",
    "reference": "ref referencetext referencetranslation target tgt",
    "translation": "hypothesis hyp mt output prediction machinetranslation",
    "source_lang": "sourcelanguage srclang",
    "target_lang": "targetlanguage tgtlang",
    "conversation": "conversationid docid chatid",
} | dict.fromkeys(
    ["sender", "category", "formality", "window", "kind", "want", "avoid", "incorrect"]
    + [f"{side}_context" for side in ("source", "target", "incorrect")],
    "",
)
NAMES = {field: [field.replace("_", ""), *others.split()] for field, others in FIELDS.items()}
MAX_TITLE_ROWS = 20
# So objects may stand one on a line, be spread over lines, or be the items of a list, with comments or in a code fence.
BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]\ufeff]|(?:#|//|```)[^\r\n]*)*+")
BLANK_ROW = re.compile(r"\s*(```\w*\s*)?")

Entry = tuple[int, dict[str, object]]  # A line's number, and what it holds under each heading.


def json_entries(text: str) -> Iterator[Entry]:
    # A cell such as 1.50 is text here, and pandas writes NaN for a missing one.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    line, last, end = 1, 0, 0
    while (start := after_gap(text, end)) < len(text):
        line, last = line + text.count("\n", last, start), start
        try:
            entry, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise ToolError(f"line {line}: It is not a whole JSON object: {error.msg}") from error
        if not isinstance(entry, dict):
            raise ToolError(f"line {line}: It is not a JSON object")
        yield line, entry


def after_gap(text: str, position: int) -> int:
    gap = BETWEEN_OBJECTS.match(text, position)
    return gap.end() if gap else position


def plain(heading: str) -> str:
    return re.sub("[^a-z]", "", heading.lower())


def count_headings(line: str, separator: str) -> int:
    return sum(any(plain(cell) in names for names in NAMES.values()) for cell in line.split(separator))


def table_entries(text: str) -> Iterator[Entry]:
    lines = io.StringIO(text, newline=None).readlines()
    guesses = [(number, separator) for number in range(min(len(lines), MAX_TITLE_ROWS + 1)) for separator in ",;\t"]
    skipped, separator = max(guesses, key=lambda guess: count_headings(lines[guess[0]], guess[1]))
    if count_headings(lines[skipped], separator) < 2:
        raise ToolError('It is neither JSON Lines nor a table with a header, such as "reference" and "translation"')
    reader = csv.reader(islice(lines, skipped, None), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = next(reader)
        for cells in reader:
            line = skipped + reader.line_num
            if "".join(cells[len(header) :]).strip():
                raise csv.Error("It has more cells than the header")
            if not BLANK_ROW.fullmatch("".join(cells)) and cells != header:
                named = zip(header, cells + [""] * len(header), strict=False)
                # A system that wrote nothing is scored for that. Any other empty cell is a missing one.
                yield line, {name: cell for name, cell in named if cell or plain(name) in NAMES["translation"]}
    except csv.Error as error:
        advice = "Put a text that holds the separator or a quotation mark in quotation marks"
        raise ToolError(f"line {skipped + reader.line_num}: {error}. {advice}") from error


def plain_tag(tag: str) -> str:
    """So that "PT_br" and "pt-BR" are one direction."""
    language, *subtags = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", tag)) or [tag]
    return "-".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in subtags)])


def row_of(line: int, entry: dict[str, object]) -> Row:
    values = {plain(heading): value for heading, value in entry.items()}
    row: Row = {"line": line}
    for field, names in NAMES.items():
        value = next((values[name] for name in names if name in values), None)
        if isinstance(value, list) and (field == "category" or len(value) == 1):
            value = " > ".join(map(str, value))
        if not isinstance(value, str | None):
            raise ToolError(f'line {line}: Its "{field}" must be one text')
        if value or (value == "" and field in ("source", "reference", "translation")):
            # JSON can spell half of a surrogate pair, which UTF-8 cannot.
            row[field] = value.encode(errors="replace").decode()
    return row | {field: plain_tag(row[field]) for field in ("source_lang", "target_lang") if field in row}


def read_rows(path: Path, source: str | None = None, target: str | None = None) -> list[Row]:
    """Rows of texts, and each one's `line`. Those of a conversation come together, as from `sotto chats`."""
    text = read_text(path)
    start = after_gap(text, 0)
    defaults = {field: value for field, value in (("source_lang", source), ("target_lang", target)) if value}
    conversations: dict[str | int, list[Row]] = {}
    try:
        if not text.strip():
            raise ToolError("It is empty")
        for number, entry in enumerate(json_entries(text) if text.startswith("{", start) else table_entries(text)):
            row = defaults | row_of(*entry)
            conversations.setdefault(row.get("conversation", number), []).append(row)
    except ToolError as error:
        raise ToolError(f"{path}: {error}") from error
    return [row for rows in conversations.values() for row in rows]
