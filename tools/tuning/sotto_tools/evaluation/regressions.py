"""The messages on which each system lost most to the first."""

from collections.abc import Sequence

from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import earlier, with_reference
from sotto_tools.evaluation.metrics import chrf
from sotto_tools.evaluation.significance import Counts, Json
from sotto_tools.evaluation.systems import System

SHOWN = 10
SHOWN_TURNS = 2


def find_regressions(rows: Sequence[Row], systems: Sequence[System], counts: Counts) -> list[Json]:
    """Ranked by what they cost the corpus score. By their own scores, "Hi" for "Hello" would always come first."""
    indices = with_reference(rows)
    counts = counts[:, indices]
    scores = chrf.each(counts)
    found = []
    for number, system in enumerate(systems[1:], 1):
        total = counts[number].sum(axis=0)
        costs = {
            place: chrf.score((total - counts[number, place] + counts[0, place]).tolist()) - chrf.score(total.tolist())
            for place in range(len(indices))
            if scores[number, place] < scores[0, place]
        }
        worst = [
            {
                "message": (index := indices[place]) + 1,
                "turns": [rows[turn].get("source", "") for turn in earlier(rows, index, SHOWN_TURNS)],
                "source": rows[index].get("source"),
                "reference": rows[index]["reference"],
                "before": systems[0].output.translations[index],
                "after": system.output.translations[index],
                "chrf_before": float(scores[0, place]),
                "chrf_after": float(scores[number, place]),
                "cost": costs[place],
            }
            for place in sorted(costs, key=lambda place: -costs[place])[:SHOWN]
        ]
        better = int((scores[number] > scores[0]).sum())
        found.append(
            {"system": system.name, "against": systems[0].name, "better": better, "worse": len(costs), "worst": worst}
        )
    return found
