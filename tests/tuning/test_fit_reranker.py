import json
import random
from pathlib import Path

import pytest
from evaluating import turn, write_rows
from sotto_tools import cli, engine
from sotto_tools.reranking.pools import Pool
from sotto_tools.reranking.weights import fit_confidence, fit_weights

ROOT = Path(__file__).parents[2]
SENTENCES = json.loads((ROOT / "tools/fixtures/sentences.json").read_bytes())["en-de"]


def test_planted_weights_are_found_and_an_idle_feature_keeps_its_own():
    draw = random.Random(0)
    pools = []
    for _ in range(300):
        features = [
            {"model": draw.gauss(0, 1), "good": draw.gauss(0, 1), "noise": draw.gauss(0, 1), "idle": 0}
            for _ in range(4)
        ]
        pools.append(Pool(features, [True] * 4, [10 * (one["model"] + 2 * one["good"]) for one in features]))
    found = fit_weights(pools, {"model": 1, "good": 0, "noise": 1, "idle": 3}, final=True)
    assert found == {"model": 1, "good": pytest.approx(2, abs=0.4), "noise": pytest.approx(0, abs=0.2), "idle": 3}


def test_a_planted_calibration_is_found():
    draw = random.Random(0)
    evidence = [{"bias": 1, "sureness": draw.gauss(0, 1), "constant": 1} for _ in range(4000)]
    is_good = [draw.random() < 1 / (1 + 2.718 ** (-1 - 2 * one["sureness"])) for one in evidence]
    assert fit_confidence(evidence, is_good) == pytest.approx({"bias": 1, "sureness": 2}, abs=0.2)


def test_the_engine_chooses_as_the_references_taught(tmp_path):
    models, out = tmp_path / "models", tmp_path / "weights.json"
    engine.run("add", ROOT / "tests/fixtures/tiny-t5", "--from=en", "--to=de", "--models", models)

    start = tmp_path / "start.json"
    start.write_text(
        json.dumps({"fast": {}, "balanced": {"screen": {"model": 1, "length": 1}}, "best": {"screen": {"model": 2}}})
    )

    def translate(*options):
        rows = [turn("en", text) for text in SENTENCES[:25]]
        return engine.filter_rows(rows, "translate", "--jsonl", "--explain", "--models", models, *options)

    def taught(rows):
        return sum(row["translation"] == one["reference"] for row, one in zip(rows, chats, strict=True))

    before = translate("--reranker", start)
    shortest = [
        " ".join(min((one["text"] for one in part["candidates"]), key=len) for part in row["explanation"])
        for row in before
    ]
    chats = [turn("en", row["source"], reference=text) for row, text in zip(before, shortest, strict=True)]
    file = write_rows(tmp_path / "chats.jsonl", chats)
    cli.main(
        ["fit-reranker", str(file), f"--models={models}", "--quality=balanced", f"--start={start}", f"--out={out}"]
    )

    assert taught(translate("--reranker", out)) > taught(before)
    assert json.loads(out.read_bytes())["best"] == {"screen": {"model": 2}}
