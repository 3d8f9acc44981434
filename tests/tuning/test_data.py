"""Back-translation, and the way from rows to batches."""

import random
from pathlib import Path

from sotto_tools import engine
from sotto_tools.batches import PADDING, Example, make_batches
from sotto_tools.cli import main
from sotto_tools.examples import hold_out
from sotto_tools.selection import choose_for_words

MODELS = Path(__file__).parents[2] / "models"


def test_backtranslation_keeps_the_text_as_the_reference_and_drops_what_teaches_nothing(tmp_path, capfd):
    lines = ["Where is my order?", "", "Where is my order?", "Hotel in Berlin", "12345", "The jacket is too small."]
    (tmp_path / "text.txt").write_text("\r\n".join(lines), encoding="utf-16")
    main(["backtranslate", str(tmp_path / "text.txt"), "--from", "en", "--to", "de", "--models", str(MODELS)])
    pair = {"source_lang": "de", "target_lang": "en"}
    assert engine.parse_lines(capfd.readouterr().out) == [
        pair | {"source": "Wo ist meine Bestellung?", "reference": lines[0]},
        pair | {"source": "Die Jacke ist zu klein.", "reference": lines[-1]},
    ]


def test_sentences_are_chosen_for_their_words():
    texts = [*["a red hat"] * 20, *["the blue coat"] * 2, "xqzt wvut"]
    assert {texts[index] for index in choose_for_words(texts, 2)} == {"a red hat", "the blue coat"}


def test_no_conversation_is_on_both_sides():
    draw = random.Random(1)
    chats = [[str(draw.random()) for _ in range(draw.randint(1, 9))] for _ in range(200)] * 2
    rows = [
        {"conversation": f"c{name}", "source": text, "reference": "x"}
        for name, chat in enumerate(chats)
        for text in chat
    ]
    trained, held_out = hold_out(rows)
    assert len(trained) + len(held_out) == len(rows)
    assert 0.03 < len(held_out) / len(rows) < 0.15
    assert not {row["source"] for row in trained} & {row["source"] for row in held_out}


def test_batches_hold_each_example_once():
    draw = random.Random(1)
    examples = [Example([number] * draw.randint(1, 60), [0] * draw.randint(1, 30)) for number in range(3000)]
    batches = make_batches(examples, 200, draw)
    found = [
        Example(*(row[row != PADDING].tolist() for row in rows))
        for batch in batches
        for rows in zip(*batch, strict=True)
    ]
    assert sorted(found) == examples
    assert max(batch.tokens for batch in batches) < 230
