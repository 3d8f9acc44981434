"""The starter pack, or another that is to be set beside it, on whole conversations."""

from collections.abc import Iterator
from pathlib import Path

from sotto_tools.engine import Row

from tools.fixtures.corpus import read_rows
from tools.verify.discourse_checks import hard_turns
from tools.verify.engines import translate
from tools.verify.report import Check, chrf_of

BARS = {"wmt24": {"en": 67.5, "de": 58.0}, "bcontrast": {"en": 70.0, "de": 68.0}}
MOST_LOST_ON_NEWS = 3
NEWS_STRIDE = 4  # Its sentences are long, and a quarter of them shows a loss of that size.


def greedy(models: Path, rows: list[Row], *options: str) -> list[Row]:
    """The model's own work, which no reranker has improved."""
    return translate(models, rows, "--quality", "fast", *options)


def check_chats(data: Path, models: Path, name: str, limit: int | None) -> Iterator[Check]:
    rows = read_rows(data / f"chat/{name}/en-de.valid.jsonl")[:limit]
    seen = {row[side] for row in read_rows(data / f"chat/{name}/en-de.train.jsonl") for side in ("source", "reference")}
    outputs = greedy(models, rows), greedy(models, rows, "--no-context")
    for language, bar in BARS[name].items():
        label = f"{name} from {language}"
        ours, alone = ([row for row in output if row["source_lang"] == language] for output in outputs)
        yield Check(label, "chrF", f"{chrf_of(ours):.2f}", f"at least {bar}", chrf_of(ours) >= bar)
        yield Check(label, "chrF, --no-context", f"{chrf_of(alone):.2f}", "no higher", chrf_of(alone) <= chrf_of(ours))
        yield Check(label, "chrF, unseen sources", f"{chrf_of([row for row in ours if row['source'] not in seen]):.2f}")
    if name == "wmt24":
        # Many of its chats open with a "du" on the customer's side, and still have "Sie" in their references.
        formal = [row for row in greedy(models, rows, "--formality", "formal") if row["source_lang"] == "en"]
        yield Check(f"{name} from en", "chrF, --formality formal", f"{chrf_of(formal):.2f}")


def check_news(data: Path, models: Path, published: Path, limit: int | None) -> Iterator[Check]:
    rows = read_rows(data / "news/ntrex/en-de.valid.jsonl")[::NEWS_STRIDE][:limit]
    forth = [{"source": row["source"], "reference": row["reference"]} for row in rows]
    back = [{"source": row["reference"], "reference": row["source"]} for row in rows]
    untuned, ours = (chrf_of(greedy(folder, forth, "--from=en", "--to=de")) for folder in (published, models))
    bar = untuned - MOST_LOST_ON_NEWS
    yield Check("ntrex from en", "chrF, untuned t5-small", f"{untuned:.2f}")
    yield Check("ntrex from en", "chrF", f"{ours:.2f}", f"at least {bar:.2f}", ours >= bar)
    yield Check("ntrex from de", "chrF", f"{chrf_of(greedy(models, back, '--from=de', '--to=en')):.2f}")


def check_hard_turns(models: Path) -> Iterator[Check]:
    totals = []
    for options in ((), ("--no-context",)):
        right = hard_turns(models, "--quality=fast", *options)
        totals.append(sum(map(sum, right.values())))
        counts = ", ".join(f"{kind} {sum(each)}/{len(each)}" for kind, each in right.items())
        verdict = ("lower", totals[1] < totals[0]) if options else ()
        yield Check("turns that need context", " ".join(["right", *options]), counts, *verdict)


def check_starter(data: Path, models: Path, published: Path, limit: int | None) -> Iterator[Check]:
    for name in BARS:
        yield from check_chats(data, models, name, limit)
    yield from check_news(data, models, published, limit)
    yield from check_hard_turns(models)
