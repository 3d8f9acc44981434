"""Makes the starter pack in a work folder. Steps that are done are not done again."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sotto_tools import cli
from sotto_tools.backtranslate import backtranslate
from sotto_tools.base import download
from sotto_tools.engine import Row, json_lines
from sotto_tools.selection import words_of

from recipe import english, mixes, public, written
from recipe.vocabulary import trim

CREDIT = (
    "Sotto's starter pack: t5-small (Google, Apache-2.0), tuned on BConTrasT (Farajian et al., CC-BY-SA-4.0), "
    "Schema-Guided Dialogue (Google, CC-BY-SA-4.0), CoCoA-MT (Amazon, CDLA-Sharing-1.0), Bitext's support data "
    "(CDLA-Sharing-1.0), Shopify's product taxonomy (MIT), WordNet 3.0 (Copyright 2006 by Princeton University) "
    "and model-written examples"
)
# Each run's rows, and its options for `sotto-tools tune`.
RUNS = {
    mixes.words: ["--steps", "537", "--rate", "0.0025"],
    mixes.conversation: ["--steps", "1355", "--rate", "0.0015"],
}


def write_once(path: Path, make: Callable[[], list[Row]]) -> str:
    if not path.exists():
        path.write_text(json_lines(make()), encoding="utf-8")
    return str(path)


def make_base(data: Path, wordnet: Path, teacher: Path, work: Path) -> None:
    dialogues, dictionary = english.dialogue_sentences(data), english.dictionary_sentences(wordnet)
    support = english.support_sentences(data, {word for text in dialogues + dictionary for word in words_of(text)})
    chats = public.bcontrast(data)[0] + public.cocoa(data) + public.categories(data)
    for name, texts, most in (
        ("support", support, 3000),
        ("dialogues", dialogues, 24_000),
        ("dictionary", dictionary, None),
    ):
        write_once(work / f"{name}.jsonl", partial(backtranslate, texts, "en", "de", teacher, most))
        chats += public.back_translated(work / f"{name}.jsonl")
    if not (work / "base").exists():
        chats += written.conversations(mixes.FIRST_LINES)[0] * 3
        texts = [
            text for chat in chats for line in chat.lines for text in (written.FORMS.sub(r"\1 \2", line.de), line.en)
        ]
        trim(download("google-t5/t5-small"), texts, work / "base")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--data", "--wordnet", "--teacher", "--work"):
        parser.add_argument(option, type=Path, required=True)
    given = parser.parse_args()
    data, work = given.data, given.work
    work.mkdir(parents=True, exist_ok=True)
    make_base(data, given.wordnet, given.teacher, work)

    common = ["--valid", write_once(work / "valid.jsonl", partial(mixes.judges, data)), "--batch-tokens", "800"]
    common += ["--name", "starter", "--licence", "CC-BY-SA-4.0", "--credit", CREDIT]
    base = work / "base"
    for mix, options in RUNS.items():
        out = work / mix.__name__
        rows = write_once(out.with_suffix(".jsonl"), partial(mix, data, work))
        if not (out / "models").exists():
            cli.main(["tune", str(base), rows, "--out", str(out), *common, *options])
        base = out / "model"
    print(f"To ship it: sotto add {base.parent / 'models/starter'} --models models")


main()
