"""Makes training pairs from text in one language: the engine's translation is the source, the text the reference."""

import sys
from collections import Counter
from pathlib import Path

from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.files import read_text
from sotto_tools.selection import choose_for_words, words_of

LEAST_LOG_PROBABILITY = -0.6  # For each token.
LONGEST = 400  # Characters.


def read_texts(path: Path) -> list[str]:
    return read_text(path).splitlines()


def fault_of(row: Row) -> str | None:
    """Why a translated row would teach the wrong thing, if it would."""
    text, translation = row["source"], row["translation"]
    words = set(words_of(text))
    if row["warnings"]:
        return "drew a warning"
    if row["log_probability"] < LEAST_LOG_PROBABILITY * row["tokens"]:
        return "unsure"
    if len(words & set(words_of(translation))) > max(len(words) / 2, 1) or text == translation:
        return "mostly copied"
    return None


def backtranslate(texts: list[str], language: str, other: str, models: Path | None, most: int | None) -> list[Row]:
    """Rows from `other` to `language`. With `most`, only so many texts are translated, chosen for their words."""
    texts = [text for text in dict.fromkeys(map(str.strip, texts)) if words_of(text) and len(text) <= LONGEST]
    if most is not None and most < len(texts):
        texts = [texts[index] for index in choose_for_words(texts, most)]
    print(f"Translating {len(texts)} distinct lines", file=sys.stderr)
    options = ["--from", language, "--to", other, *([f"--models={models}"] if models else [])]
    rows = engine.filter_rows([{"source": text} for text in texts], "translate", "--jsonl", "--quality=fast", *options)
    rows = engine.filter_rows(rows, "score", *options)
    faults = Counter(map(fault_of, rows))
    left_out = "".join(f", {count} {fault}" for fault, count in faults.most_common() if fault)
    print(f"{faults[None]} pairs kept{left_out}", file=sys.stderr)
    return [
        {"source_lang": other, "target_lang": language, "source": row["translation"], "reference": row["source"]}
        for row in rows
        if not fault_of(row)
    ]
