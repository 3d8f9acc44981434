"""`sotto-tools fit-reranker`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.files import read_text, replacing
from sotto_tools.reranking.pools import message_chrf, pools_of
from sotto_tools.reranking.weights import fit_confidence, fit_weights

QUALITIES = ("fast", "balanced", "best")
# Confidence is the chance of at least this chrF.
GOOD_CHRF = 40
# Of each kind, for a calibration.
LEAST_SENTENCES = 5

Setting = dict[str, Any]


def calibrate(runs: Sequence[Sequence[Row]]) -> dict[str, float] | None:
    """On the messages of one sentence, since only theirs have a chrF of their own. None if there are too few."""
    rows = [row for run in runs for row in run if "reference" in row and len(row["explanation"]) == 1]
    rows = [row for row in rows if row["explanation"][0]["evidence"]["bias"]]
    is_good = [message_chrf(row, [row["translation"]])[0] >= GOOD_CHRF for row in rows]
    if min(sum(is_good), len(rows) - sum(is_good)) < LEAST_SENTENCES:
        return None
    return fit_confidence([row["explanation"][0]["evidence"] for row in rows], is_good)


def fit_setting(runs: Sequence[Sequence[Row]], start: Setting, quality: str) -> Setting:
    pools = [pool for run in runs for pool in pools_of(run)]
    fitted = {
        stage: fit_weights(pools, start[stage], final=stage == "final")
        for stage in ("screen", "final")
        if stage in start
    }
    confidence = calibrate(runs)
    kept = "" if confidence else " Too few are good or too few bad, so the confidence stays as it was."
    print(f"{quality}: {sum(map(len, runs))} messages, {len(pools)} sentences with a choice.{kept}", file=sys.stderr)
    return start | fitted | ({"confidence": confidence} if confidence else {})


def fit_reranker(
    jobs: Sequence[tuple[Path | None, Sequence[Row]]], start: Path, qualities: Sequence[str], out: Path
) -> None:
    """Each job is a models folder and what it translates. Settings that are not in `qualities` stay as they start."""
    if not out.parent.is_dir() or out.is_dir():
        raise ToolError(f"--out must name a file in a folder that exists, not {out}")
    fitted = {}
    for quality in qualities:
        options = ["translate", "--jsonl", "--explain", f"--quality={quality}", f"--reranker={start}"]
        runs = [
            engine.filter_rows(rows, *options, *([f"--models={models}"] if models else [])) for models, rows in jobs
        ]
        # By now the engine has checked the file.
        fitted[quality] = fit_setting(runs, json.loads(read_text(start))[quality], quality)
    with replacing(out) as draft:
        draft.write_text(json.dumps(json.loads(read_text(start)) | fitted, indent=2) + "\n", encoding="utf-8")
