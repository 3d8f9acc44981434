"""What each of the reranker's settings gains."""

import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import by_direction
from sotto_tools.evaluation.metrics import chrf
from sotto_tools.evaluation.significance import compare
from sotto_tools.reranking.pools import message_chrf

from tools.fixtures.corpus import read_rows
from tools.verify.engines import translate
from tools.verify.report import Check, chrf_of

CHATS = ("wmt24", "bcontrast")
SETTINGS = {
    "fast": "--quality=fast",
    "beam of 4": "--beam=4",
    "balanced": "--quality=balanced",
    "best": "--quality=best",
}
LEAST_GAINS = {"balanced": 2, "best": 3}
SAMPLE_STRIDE = 4


def chats(data: Path, name: str, limit: int | None) -> list[Row]:
    return read_rows(data / f"chat/{name}/en-de.valid.jsonl")[:limit]


def oracle_of(row: Row) -> Row:
    """Each sentence in turn becomes the candidate that brings the message nearest to its reference."""
    text: str = row["translation"]
    for sentence in row["explanation"]:
        texts = [text.replace(sentence["candidates"][0]["text"], one["text"], 1) for one in sentence["candidates"]]
        text = texts[int(np.argmax(message_chrf(row, texts)))]
    return row | {"translation": text}


def check_settings(
    label: str, rows: list[Row], outputs: dict[str, list[Row]], gains: dict[str, list[float]]
) -> Iterator[Check]:
    """Adds each direction's gain over `fast` to `gains`."""
    counts = chrf.counts(rows, [[row["translation"] for row in output] for output in outputs.values()])
    for direction, places in by_direction(rows, [i for i, row in enumerate(rows) if "reference" in row]).items():
        if direction == "all":
            continue
        found = compare(list(outputs), counts[:, places], chrf.score)
        scores = ", ".join(f"{system['name']} {system['score']:.2f}" for system in found["systems"])
        yield Check(f"{label} {direction}", "chrF", scores)
        for pair in found["pairs"]:
            name, gain = pair["system"], pair["difference"]
            if name in LEAST_GAINS and pair["against"] not in LEAST_GAINS:
                value = f"{gain:+.2f} (p = {pair['p']:.3f})"
                yield Check(f"{label} {direction}", f"{name} over {pair['against']}", value, "above 0", gain > 0)
                gains.setdefault(name, []).extend([gain] * (pair["against"] == "fast"))
        for name in LEAST_GAINS.keys() & outputs.keys():
            oracle = chrf_of([oracle_of(outputs[name][place]) for place in places])
            yield Check(f"{label} {direction}", f"oracle of {name}", f"{oracle:.2f}")


def check_gains(data: Path, starter: Path, limit: int | None) -> Iterator[Check]:
    gains: dict[str, list[float]] = {}
    for name in CHATS:
        rows = chats(data, name, limit)
        outputs = {setting: translate(starter, rows, option, "--explain") for setting, option in SETTINGS.items()}
        yield from check_settings(name, rows, outputs, gains)
    for name, bar in LEAST_GAINS.items():
        mean = float(np.mean(gains[name]))
        yield Check("all four", f"{name} over fast", f"{mean:+.2f}", f"at least {bar}", mean >= bar)


def sample_of_chats(data: Path, limit: int | None) -> list[Row]:
    rows = [row for name in CHATS for row in chats(data, name, limit)]
    talks = [list(talk) for _, talk in groupby(rows, lambda row: row["conversation"])]
    return [row for talk in talks[::SAMPLE_STRIDE] for row in talk]


def check_untuned(data: Path, starter: Path, published: Path, limit: int | None) -> Iterator[Check]:
    """The starter translates the customer's turns, which are not scored.

    All is formal, since t5-small's `fast` always is, and so are WMT24's references after a customer's "du".
    """
    rows = [
        {name: value for name, value in row.items() if name != "reference" or row["source_lang"] == "en"}
        for row in sample_of_chats(data, limit)
    ]
    with tempfile.TemporaryDirectory() as folder:
        for pack in (starter / "starter", published / "t5-small"):
            engine.run("add", pack, "--models", folder)
        outputs = {
            setting: translate(Path(folder), rows, option, "--explain", "--formality=formal")
            for setting, option in SETTINGS.items()
        }
    yield from check_settings("t5-small", rows, outputs, {})


def check_reranker(data: Path, starter: Path, published: Path, limit: int | None) -> Iterator[Check]:
    yield from check_gains(data, starter, limit)
    yield from check_untuned(data, starter, published, limit)
