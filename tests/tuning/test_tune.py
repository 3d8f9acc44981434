"""`sotto-tools tune` on a tiny model, with a task that only context can solve."""

import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from sotto_tools import engine
from sotto_tools.cli import main

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "tools/tuning"), "OMP_NUM_THREADS": "1"}

NOUNS = {"die Pizza": "Sie", "die Bestellung": "Sie", "der Kaffee": "Er", "der Film": "Er"}
OPENERS = ["Wo ist {}?", "Wann kommt {}?", "Ist {} fertig?", "Was kostet {}?", "Hallo, ist {} gut?"]
ANSWERS = {"is here.": "ist hier.", "is good.": "ist gut.", "is ready.": "ist fertig.", "costs more.": "kostet mehr."}
STEPS = ["--steps", "96", "--rate", "0.03", "--batch-tokens", "150"]
# The command, killed when it has written its second checkpoint and not yet given it its name.
DYING = """
import os, signal, sys
from sotto_tools.cli import main

def kill(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("checkpoint.pt") and os.path.exists(arguments[1]):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(kill)
main()
"""


def chats():
    """Half of the answers need "Sie" and half "Er", and nothing in an answer says which."""
    cases = [(noun, opener, answer) for noun in NOUNS for opener in OPENERS for answer in ANSWERS]
    random.Random(1).shuffle(cases)
    for number, (noun, opener, answer) in enumerate(cases):
        yield {"conversation": number, "source_lang": "de", "target_lang": "en", "source": opener.format(noun)}
        yield {
            "conversation": number,
            "source_lang": "en",
            "target_lang": "de",
            "source": f"It {answer}",
            "reference": f"{NOUNS[noun]} {ANSWERS[answer]}",
        }


def accuracy(models, *options):
    rows = engine.filter_rows(list(chats()), "translate", "--jsonl", "--quality=fast", "--models", models, *options)
    right = [row["translation"] == row["reference"] for row in rows if "reference" in row]
    return sum(right) / len(right)


def manifest(out):
    return json.loads((out / "models/tuned/manifest.json").read_text())


@pytest.fixture
def data(tmp_path):
    (tmp_path / "chats.jsonl").write_text(engine.json_lines(chats()), encoding="utf-8")
    return tmp_path / "chats.jsonl"


def tune(*arguments):
    main(["tune", *map(str, arguments)])


def test_it_resumes_after_a_kill_and_beats_its_control(tmp_path, data, capsys):
    arguments = [FIXTURES / "tiny-t5", data, "--out", tmp_path / "out", *STEPS]
    killed = subprocess.run([sys.executable, "-c", DYING, "tune", *arguments], env=ENVIRONMENT, check=False)
    assert killed.returncode == -signal.SIGKILL
    with pytest.raises(SystemExit, match="other chats or settings"):
        tune(*arguments, "--seed", "2")
    tune(*arguments)
    assert "Resuming at step" in capsys.readouterr().err
    assert manifest(tmp_path / "out")["context"].keys() == {"turn", "turn_tokens"}
    assert accuracy(tmp_path / "out/models") > 0.9
    assert accuracy(tmp_path / "out/models", "--no-context") <= 0.5
    with pytest.raises(SystemExit, match="already holds"):
        tune(*arguments)

    tune(FIXTURES / "tiny-t5", data, "--out", tmp_path / "control", *STEPS, "--no-context")
    assert "context" not in manifest(tmp_path / "control")
    assert 0.4 < accuracy(tmp_path / "control/models") <= 0.5

    # A pack is a base too, and keeps what it has learned.
    tune(tmp_path / "out/models/tuned", data, "--out", tmp_path / "further", "--steps", "2")
    assert manifest(tmp_path / "further")["context"] == manifest(tmp_path / "out")["context"]
    assert accuracy(tmp_path / "further/models") > 0.9


def test_two_processes_tune_a_marian_model(tmp_path, data):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2", "--standalone"]
    arguments = ["tune", FIXTURES / "tiny-marian", data, "--out", tmp_path / "out", *STEPS]
    command = [*torchrun, "--local-addr", "127.0.0.1", "-m", "sotto_tools", *arguments]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=1800, check=False)
    assert done.returncode == 0, done.stderr
    assert "on 2 processes" in done.stderr
    assert [(one["from"], one["to"]) for one in manifest(tmp_path / "out")["directions"]] == [("en", "de")]
    # The customer's turns need a way into English.
    engine.run("add", FIXTURES / "tiny-ssru-de-en", "--models", tmp_path / "out/models")
    assert accuracy(tmp_path / "out/models") > 0.9


def test_it_stops_early_when_the_held_out_chats_get_worse(tmp_path, data, capsys):
    other = [{"source_lang": "en", "target_lang": "de", "source": "Thank you.", "reference": "Vielen Dank."}]
    (tmp_path / "valid.jsonl").write_text(engine.json_lines(other))
    tune(FIXTURES / "tiny-t5", data, "--valid", tmp_path / "valid.jsonl", "--out", tmp_path / "out", *STEPS)
    assert "Stopping early" in capsys.readouterr().err


def test_bad_input_is_named_before_anything_is_written(tmp_path, data):
    (tmp_path / "bad.csv").write_text("source_lang,target_lang,source,reference\nen,de,Yes,Ja\nen,,No,Nein\n")
    with pytest.raises(SystemExit, match=r"bad\.csv: line 3: It has no target_lang"):
        tune(FIXTURES / "tiny-t5", tmp_path / "bad.csv", "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    with pytest.raises(SystemExit, match="holds no model"):
        tune(FIXTURES / "hard", data, "--out", tmp_path / "out")
