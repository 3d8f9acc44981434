"""The published T5 models against `transformers`, on real support chats."""

from collections.abc import Iterator
from pathlib import Path

from tools.fixtures.corpus import read_rows
from tools.fixtures.references import TransformersReference
from tools.verify.engines import Sotto
from tools.verify.report import CHRF_TOLERANCE, Check, check_ids, chrf

# The model that `make published-models` serves for each direction.
DIRECTIONS = [
    ("google-t5/t5-small", "en", "de", "en-de"),
    ("google-t5/t5-small", "en", "fr", "en-fr"),
    ("google/flan-t5-small", "de", "en", "en-de"),
]


def check_t5(data: Path, models: Path, limit: int | None) -> Iterator[Check]:
    for name, source_language, target_language, file in DIRECTIONS:
        all_rows = read_rows(data / f"chat/wmt24/{file}.valid.jsonl")
        rows = [row for row in all_rows if row["source_lang"] == source_language][:limit]
        texts, answers = [row["source"] for row in rows], [row["reference"] for row in rows]
        label = f"{name.split('/')[1]} {source_language}-{target_language}"
        reference = TransformersReference(name, source_language, target_language)
        sotto = Sotto(models, source_language, target_language)

        sources = [reference.encode(text) for text in texts]
        yield check_ids(label, sotto.tokenize(texts), sources)

        theirs = chrf([reference.decode(target) for target in reference.greedy(sources)], answers)
        yield Check(label, "chrF, float32 transformers", f"{theirs:.2f}")
        raw = chrf(sotto.translate_raw(texts)[0], answers)
        for setting, ours, bar in [
            ("--raw", raw, theirs - CHRF_TOLERANCE),
            ("defaults", chrf(sotto.translate(texts), answers), max(raw, theirs - CHRF_TOLERANCE)),
        ]:
            yield Check(label, f"chrF, ours with {setting}", f"{ours:.2f}", f"at least {bar:.2f}", ours >= bar)
