"""Makes the starter pack in a work folder. Steps that are done are not done again."""

import argparse
from functools import partial
from pathlib import Path

from sotto_tools.backtranslate import backtranslate
from sotto_tools.base import download
from sotto_tools.selection import words_of

from recipe import english, later_mixes, mixes, public, written
from recipe.steps import tune_once, write_once
from recipe.vocabulary import trim

CREDIT = (
    "Sotto's starter pack: t5-small (Google, Apache-2.0), tuned on BConTrasT (Farajian et al., CC-BY-SA-4.0), "
    "Schema-Guided Dialogue (Google, CC-BY-SA-4.0), CoCoA-MT (Amazon, CDLA-Sharing-1.0), Bitext's support data "
    "(CDLA-Sharing-1.0), Shopify's product taxonomy (MIT), WordNet 3.0 (Copyright 2006 by Princeton University), "
    "GNOME's help (its authors and translators, CC-BY-SA-3.0), Chromium's strings (The Chromium Authors, "
    "BSD-3-Clause), State of the Union addresses (public domain) and model-written examples"
)
# Each run's steps and rate. It goes on from the one before.
RUNS = {
    "words": (537, 0.0025),
    "conversation": (1355, 0.0015),
    "products": (665, 0.001),
    "senses": (686, 0.001),
    "brevity": (40, 0.0005),
}


def make_base(data: Path, packages: Path, teacher: Path, work: Path) -> None:
    dialogues, dictionary = english.dialogue_sentences(data), english.dictionary_sentences(packages)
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
        chats += written.conversations(written.SHOPS, mixes.FIRST_LINES)[0] * 3
        texts = [
            text for chat in chats for line in chat.lines for text in (written.FORMS.sub(r"\1 \2", line.de), line.en)
        ]
        trim(download("google-t5/t5-small"), texts, work / "base")


def make_starter(data: Path, packages: Path, teacher: Path, work: Path) -> None:
    make_base(data, packages, teacher, work)
    speeches = english.speech_sentences(packages)
    write_once(work / "speeches.jsonl", partial(backtranslate, speeches, "en", "de", teacher, 2500))
    write_once(
        work / "questions.jsonl", partial(backtranslate, english.short_questions(data), "en", "de", teacher, 400)
    )
    rows = {
        "words": partial(mixes.words, data, work),
        "conversation": partial(mixes.conversation, data, work),
        "products": partial(later_mixes.products, data, packages),
        "senses": partial(later_mixes.senses, data, packages, work),
        "brevity": partial(later_mixes.brevity, data, packages, work),
    }
    common = ["--valid", write_once(work / "valid.jsonl", partial(mixes.judges, data)), "--batch-tokens", "800"]
    common += ["--name", "starter", "--licence", "CC-BY-SA-4.0", "--credit", CREDIT]
    base = work / "base"
    for name, (steps, rate) in RUNS.items():
        out = work / name
        chats = write_once(out.with_suffix(".jsonl"), rows[name])
        tune_once(base, chats, out, f"--steps={steps}", f"--rate={rate}", *common)
        base = out / "model"
    print(f"To ship it: sotto add {base.parent / 'models/starter'} --models models")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--data", "--packages", "--teacher", "--work"):
        parser.add_argument(option, type=Path, required=True)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    make_starter(given.data, given.packages, given.teacher, given.work)


main()
