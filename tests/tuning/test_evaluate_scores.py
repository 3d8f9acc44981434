"""Files of outputs, from the command line to both reports."""

import os
import random
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest
import sacrebleu
from evaluating import evaluate, read_report, scores, turn, write_rows, write_system
from sotto_tools.evaluation.significance import compare, percent, rank_clusters

WORDS = ["Paket", "heute", "nicht", "Größe,", "zurück", "14,50", "bitte.", "Jacke", "ist", "(neu)", "wir", "😀", "und"]
MARKUP = '<script>alert(1)</script><img src="x" onerror="alert(2)"> </td> &amp; {{ 7 * 7 }} $\\frac$'


def damaged(texts, share, seed):
    dice = random.Random(seed)
    return [" ".join(word for word in text.split() if dice.random() >= share) for text in texts]


@pytest.fixture(scope="module")
def rows():
    dice = random.Random(1)
    texts = [" ".join(dice.choices(WORDS, k=dice.randint(1, 12))) for _ in range(120)]
    return [turn("de" if n % 3 else "en", f"Message {n}", text, str(n // 10)) for n, text in enumerate(texts)]


def test_the_simplest_form_gives_sacrebleus_figures_with_neither_pytorch_nor_the_engine(tmp_path, rows):
    references = ["", *(row["reference"] for row in rows)]
    outputs = {"A": ["stray words", *damaged(references[1:], 0.3, 1)], "B": damaged(references, 0.1, 2)}
    for name, texts in outputs.items():
        write_system(tmp_path / f"{name}.jsonl", [{"reference": text} for text in references], texts)
    program = "import sys; sys.modules['torch'] = None; from sotto_tools.cli import main; main()"
    subprocess.run(
        [sys.executable, "-c", program, "evaluate", "A.jsonl", "B.jsonl", "--out", "out"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "SOTTO": str(tmp_path / "missing")},
        check=True,
    )
    (group,) = read_report(tmp_path / "out")["quality"]
    assert scores(group["chrf"]) == [sacrebleu.corpus_chrf(texts, [references]).score for texts in outputs.values()]
    assert scores(group["bleu"]) == [sacrebleu.corpus_bleu(texts, [references]).score for texts in outputs.values()]
    assert scores(group["chrf"], "name") == ["A", "B"]


def test_bleu_splits_languages_that_have_no_spaces(tmp_path):
    cases = {
        "ja": ("char", "荷物は明日届く予定です。", "荷物は今日届く予定です。"),
        "zh-Hant": ("zh", "您的 DHL 包裹明天會送到。", "您的 DHL 包裹今天會送到。"),
    }
    rows = [turn("en", tag, reference, target_lang=tag) for tag, (_, reference, _) in cases.items()]
    report = evaluate(tmp_path, write_system(tmp_path / "A.jsonl", rows, [text for *_, text in cases.values()]))
    for group, (tokeniser, reference, text) in zip(report["quality"][1:], cases.values(), strict=True):
        assert scores(group["bleu"]) == [sacrebleu.corpus_bleu([text], [[reference]], tokenize=tokeniser).score]
        assert f"tok:{tokeniser}" in report["signatures"]["bleu"]


def test_copies_share_a_cluster_and_each_direction_is_scored_alone(tmp_path, rows):
    references = [row["reference"] for row in rows]
    weak, strong = damaged(references, 0.4, 1), damaged(references, 0.05, 2)
    first = write_system(tmp_path / "old/out.jsonl", rows, weak)
    better = write_system(tmp_path / "new/out.jsonl", rows[::-1], strong[::-1])
    groups = evaluate(tmp_path, first, first, better)["quality"]

    assert [(group["direction"], group["segments"]) for group in groups] == [("all", 120), ("de-en", 80), ("en-de", 40)]
    assert scores(groups[0]["chrf"], "name") == ["old/out", "old/out (2)", "new/out"]
    assert scores(groups[2]["chrf"])[2] == sacrebleu.corpus_chrf(strong[::3], [references[::3]]).score
    for comparison in (group[metric] for group in groups for metric in ("chrf", "bleu")):
        assert [pair["significant"] for pair in comparison["pairs"]] == [False, True, True]
        assert scores(comparison, "cluster") == [2, 2, 1]


def test_seen_sources_the_oracle_and_the_worst_regressions(tmp_path, rows):
    rows = [{field: row[field] for field in ("source", "reference")} for row in rows[:20]]
    rows[15]["reference"] = "Eine lange Antwort, die ganz verloren geht, kostet mehr als eine kurze."
    rows[17]["reference"] = "Ja"
    references = [row["reference"] for row in rows]
    forgetful = write_system(tmp_path / "a.jsonl", rows, ["xxx"] * 10 + references[10:])
    parrot = write_system(tmp_path / "b.jsonl", rows, [*references[:15], "Eine", references[16], "x", *references[18:]])
    training = write_rows(tmp_path / "train.jsonl", [row | {"source": row["source"].upper()} for row in rows[:10]])
    report = evaluate(tmp_path, forgetful, f"mine={parrot}", "--train", training, "--from", "en", "--to", "de")

    everything, seen, unseen = report["quality"]
    assert (seen["sources"], seen["segments"], scores(seen["chrf"])) == ("seen", 10, [0, 100])
    assert scores(unseen["chrf"])[0] == everything["oracle_chrf"] == 100
    (found,) = report["regressions"]
    assert (found["system"], found["better"], found["worse"]) == ("mine", 10, 2)
    assert [(case["message"], case["after"]) for case in found["worst"]] == [(16, "Eine"), (18, "x")]


def wins(*systems):
    return compare([str(n) for n in range(len(systems))], np.dstack([systems, np.ones_like(systems)]), percent)


def test_a_few_wins_prove_nothing():
    assert [wins([0] * count, [1] * count)["pairs"][0]["significant"] for count in (1, 4, 8)] == [False, False, True]


def test_equal_systems_seldom_differ():
    dice = np.random.default_rng(1)
    alarms = [pair["significant"] for _ in range(20) for pair in wins(*dice.integers(2, size=(5, 200)))["pairs"]]
    assert 0 < np.mean(alarms) < 0.08


def test_a_system_between_two_others_joins_their_clusters():
    assert rank_clusters([3, 2, 1], {frozenset((0, 2))}) == [1, 1, 1]
    assert rank_clusters([1, 2, 3], {frozenset((0, 2)), frozenset((0, 1))}) == [2, 1, 1]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_markup_stays_text_and_the_page_loads_nothing(tmp_path):
    rows = [turn("en", f"{MARKUP} {n}", MARKUP, target_lang="$\\x$<u>", kind=MARKUP, want="&") for n in range(2)]
    good = write_system(tmp_path / "a.jsonl", rows, [MARKUP] * 2)
    bad = write_system(tmp_path / "b.jsonl", rows, ["<iframe> x"] * 2)
    report = evaluate(tmp_path, good, f"</title><video>={bad}")
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))

    assert not page.tags & {"script", "iframe", "video", "u", "link"}
    assert f"{MARKUP} 1" in page.text
    assert "<iframe>" in page.text
    addresses = [value for name, value in page.attributes if name in ("src", "href", "onerror")]
    assert addresses
    assert all(address.startswith("data:image/svg+xml;") for address in addresses)
    assert scores(report["contrastive"][0]["accuracy"]) == [100, 0]
