"""The analyses that run the engine, on a tiny trained model.

It never learned to read context, so context disturbs it. That is enough to plant answers: a reference is made of what
one setting writes, or a pack is given one way alone by which context can reach it.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from evaluating import evaluate, read_report, scores, turn, write_rows
from sotto_tools import engine
from sotto_tools.evaluation.likelihood import prediction
from sotto_tools.evaluation.metrics import chrf
from sotto_tools.evaluation.systems import Setting

FIXTURES = Path(__file__).parents[1] / "fixtures"
MARKER = 1500
SENTENCES = json.loads((Path(__file__).parents[2] / "tools/fixtures/sentences.json").read_bytes())["en-de"]
CHAT = [turn("en", text, conversation=str(number // 7)) for number, text in enumerate(SENTENCES[:14])]


def install(folder, context):
    model = shutil.copytree(FIXTURES / "tiny-t5", folder / "tiny")
    directions = [
        {"from": "en", "to": "de", "prompt": "translate English to German: "},
        {"from": "de", "to": "en", "prompt": "translate German to English: "},
    ]
    config = json.loads((model / "config.json").read_bytes())
    config["sotto"] = {"licence": "CC-BY-SA-4.0", "credit": "A test", "directions": directions, "context": context}
    (model / "config.json").write_text(json.dumps(config))
    engine.run("add", model, "--models", folder / "models")
    return folder / "models"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return install(tmp_path_factory.mktemp("turns"), {"turn": MARKER, "turn_tokens": 40})


def with_references(texts):
    return [row | {"reference": text} for row, text in zip(CHAT, texts, strict=False)]


def test_a_sweep_peaks_at_the_setting_that_wrote_the_references(tmp_path, models):
    rows = with_references(Setting(models, ("--beam", "2"), "1").translate(CHAT[:5]).translations)
    chats = write_rows(tmp_path / "chats.jsonl", [row | {"window": 1} for row in rows])
    sweeps = ["--sweep", "window=0,1,4", "--sweep", "beam=1,2"]
    report = evaluate(tmp_path, f"{models / 'tiny'} --beam 2", "--chats", chats, "--no-likelihood", *sweeps)

    assert scores(report["quality"][0]["chrf"], "name") == ["tiny --beam 2"]
    for sweep, peak in zip(report["sweeps"], ([False, True, False], [False, True]), strict=True):
        (curve,) = sweep["curves"]
        measured = curve["directions"]["en-de"]
        assert [score == 100 for score in scores(measured["chrf"])] == peak
        assert measured["oracle_chrf"] == [scores(measured["chrf"])[0]] + [100] * (len(peak) - 1)
        assert len(curve["seconds"]) == len(peak)
    saved = engine.parse_lines((tmp_path / "outputs/1-tiny-beam-2.jsonl").read_text(encoding="utf-8"))
    assert [row["translation"] for row in saved] == [row["reference"] for row in rows]


def test_likelihoods_are_the_engines_and_p_cxmi_finds_where_context_helped(tmp_path, models):
    full, bare = (Setting(models, options).translate(CHAT).translations for options in ((), ("--no-context",)))
    rows = with_references([(bare, full)[number % 2][number] for number in range(len(CHAT))])
    (found,) = evaluate(tmp_path, models, "--chats", write_rows(tmp_path / "chats.jsonl", rows))["context"]

    with_context, without = (
        [row["log_probability"] for row in engine.filter_rows(given, "score", "--models", models, *options)]
        for given, options in (
            (rows + [row | {"translation": text} for row, text in zip(rows, full, strict=True)], []),
            (rows + [row | {"translation": text} for row, text in zip(rows, bare, strict=True)], ["--no-context"]),
        )
    )
    later = [number for number in range(len(CHAT)) if number % 7]
    p_cxmi, difference = np.subtract(with_context, without).reshape(2, -1)[:, later]
    assert [each["message"] - 1 for each in found["messages"]] == later
    assert [each["p_cxmi"] for each in found["messages"]] == pytest.approx(p_cxmi)
    assert [each["likelihood_difference"] for each in found["messages"]] == pytest.approx(difference)
    changed = [number % 2 for number in later if full[number] != bare[number]]
    assert (found["helped"], found["hurt"]) == (changed.count(1), changed.count(0))
    assert found["predictors"]["p_cxmi"]["prediction"]["auc"] > 0.9


@pytest.mark.parametrize(
    ("values", "auc", "significant"), [([2, -1] * 8, 1, True), ([-2, 1] * 8, 0, True), ([1, 1, -1, -1] * 4, 0.5, False)]
)
def test_a_predictor_is_judged_by_where_chrf_rose(values, auc, significant):
    counts = chrf.counts([{"reference": "gut"}] * 16, [["x", "gut"] * 8, ["gut", "x"] * 8])
    found = prediction(np.array(values, float), counts)
    assert (found["auc"], found["sign_right"], found["significant"]) == (auc, 100 * auc, significant)


def test_saliency_finds_the_one_word_that_reaches_the_model(tmp_path):
    models = install(tmp_path, {"informal": MARKER})
    rows = [
        turn("de", "Hallo, <video> eine Frage.", "Hello, a question."),
        turn("de", "Ich danke dir für die Pizza.", "Thank you for the pizza."),
        turn("en", "One moment, please.", "Einen Moment, bitte."),
        turn("en", "What time would you like to come?", "Wann möchtest du kommen?"),
    ]
    chats = write_rows(tmp_path / "chats.jsonl", rows)
    (found,) = evaluate(tmp_path, models, "--chats", chats, "--no-likelihood", "--saliency", "what time")["saliency"]

    assert found["message"] == 4
    assert found["targets"]
    for target in found["targets"]:
        (cue,) = target["cues"]
        assert found["context"][cue["part"]]["words"][cue["word"]] == "dir"
        assert cue["effect"] == pytest.approx(target["shift"])
    assert ">dir</mark>" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_contrastive_sets(tmp_path, models):
    thanks, good, bad = "Thank you very much.", "Vielen Dank.", "Pizza Auto Tisch Milch."
    patterns = [
        turn("en", thanks, conversation="1", kind="met", want="(?i)dank", avoid="Tisch"),
        turn("en", thanks, conversation="2", kind="missed", want="Tisch"),
        turn("en", thanks, conversation="3", kind="missed", avoid="(?i)dank"),
    ]
    # The last two differ in nothing but their contexts, so one is right if those are read, and both tie if not.
    ranked = [
        turn("en", thanks, good, incorrect=bad, kind="met"),
        turn("en", thanks, bad, incorrect=good, kind="missed"),
        turn("en", thanks, good, incorrect=good, target_context=good, incorrect_context=bad, kind="mirrored"),
        turn("en", thanks, good, incorrect=good, target_context=bad, incorrect_context=good, kind="mirrored"),
    ]
    cases = write_rows(tmp_path / "cases.jsonl", [*patterns, *(row | {"conversation": None} for row in ranked)])
    groups = evaluate(tmp_path, models, f"{models} --no-context", "--contrastive", cases)["contrastive"]
    assert {group["kind"]: scores(group["accuracy"]) for group in groups[1:]} == {
        "met": [100, 100],
        "missed": [0, 0],
        "mirrored": [50, 0],
    }


def test_an_analysis_that_fails_leaves_the_others(tmp_path, models):
    chats = write_rows(tmp_path / "chats.jsonl", [turn("en", "Yes.", "Ja.")])
    with pytest.raises(SystemExit, match=r"sweep of beam: .*--beam must be"):
        evaluate(tmp_path, models, "--chats", chats, "--sweep", "beam=99,1")
    assert read_report(tmp_path)["quality"][0]["segments"] == 1
