"""The public data sets, as chats. All but WMT24 allow commercial use."""

from itertools import groupby
from pathlib import Path

from sotto_tools.engine import Row, parse_lines

from recipe.pairs import Chat, Line, single

# These ends of the files are never trained on, so that they can judge the model and fit the reranker.
SPARED_DIALOGUES = 50
SPARED_COCOA_ROWS = 100


def read_rows(path: Path) -> list[Row]:
    return parse_lines(path.read_text(encoding="utf-8"))


def dialogues(path: Path) -> list[Chat]:
    """Their customers write German."""

    def line(row: Row) -> Line:
        texts = {row["source_lang"]: row["source"], row["target_lang"]: row["reference"]}
        return Line(row["source_lang"] == "de", **texts)

    rows = (row for row in read_rows(path) if row["source"].strip() and row["reference"].strip())
    return [Chat(list(map(line, group))) for _, group in groupby(rows, lambda row: row["conversation"])]


def bcontrast(data: Path) -> tuple[list[Chat], list[Chat]]:
    """Those to train on, and those that are spared."""
    chats = dialogues(data / "chat/bcontrast/en-de.train.jsonl")
    return chats[:-SPARED_DIALOGUES], chats[-SPARED_DIALOGUES:]


def cocoa(data: Path) -> list[Chat]:
    rows = read_rows(data / "discourse/cocoa-mt/en-de.train.jsonl")[:-SPARED_COCOA_ROWS]
    return [single(row[form], row["source"], formality=form) for row in rows for form in ("formal", "informal")]


def categories(data: Path) -> list[Chat]:
    rows = read_rows(data / "products/shopify-categories/en-de.train.jsonl")
    return [single(row["reference"], row["source"], " > ".join(row["category"])) for row in rows]


def back_translated(path: Path) -> list[Chat]:
    return [single(row["source"], row["reference"]) for row in read_rows(path)]
