"""chrF and BLEU by direction, and on the sources that training saw and did not see."""

from collections.abc import Sequence

from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import by_direction, with_reference
from sotto_tools.evaluation.metrics import bleu, chrf
from sotto_tools.evaluation.significance import Counts, Json, compare
from sotto_tools.evaluation.systems import System


def plain_source(row: Row) -> str:
    return " ".join(row.get("source", "").casefold().split())


def measure_quality(
    rows: Sequence[Row], systems: Sequence[System], chrf_counts: Counts, training: Sequence[Row]
) -> list[Json]:
    names = [system.name for system in systems]
    bleu_counts = bleu.counts(rows, [system.output.translations for system in systems])
    seen = {plain_source(row) for row in training if "reference" in row}
    groups = []
    for direction, indices in by_direction(rows, with_reference(rows)).items():
        parts: dict[str, list[int]] = {"all": indices, "seen": [], "unseen": []}
        for index in indices if training else []:
            parts["seen" if plain_source(rows[index]) in seen else "unseen"].append(index)
        groups += [
            {
                "direction": direction,
                "sources": sources,
                "segments": len(part),
                "chrf": compare(names, chrf_counts[:, part], chrf.score),
                "bleu": compare(names, bleu_counts[:, part], bleu.score),
                "oracle_chrf": chrf.oracle(chrf_counts[:, part]),
            }
            for sources, part in parts.items()
            if part
        ]
    return groups
