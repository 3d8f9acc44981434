"""Runs a native peer as `sotto-bench` runs our engine: a message a line in, and at once a line of JSON out."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import ctranslate2
import fxtranslate
from sentencepiece import SentencePieceProcessor

Translate = Callable[[str], str]


def open_ctranslate2(folder: Path) -> Translate:
    translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
    vocabulary = SentencePieceProcessor(model_file=str(folder / "spiece.model"))

    def translate(text: str) -> str:
        pieces = vocabulary.encode(f"translate English to German: {text}", out_type=str)
        (result,) = translator.translate_batch([[*pieces, "</s>"]], beam_size=1)
        return str(vocabulary.decode(result.hypotheses[0]))

    return translate


def open_fxtranslate(model: Path, shortlist: Path, *vocabularies: Path) -> Translate:
    files = (model, vocabularies[0], vocabularies[-1], shortlist)
    translate: Translate = fxtranslate.Translator(*(file.read_bytes() for file in files)).translate_long
    return translate


PEERS: dict[str, Callable[..., Translate]] = {"ctranslate2": open_ctranslate2, "fxtranslate": open_fxtranslate}


def answer_lines(translate: Translate) -> None:
    for line in sys.stdin:
        start = time.perf_counter()
        text = translate(line.rstrip("\n"))
        print(json.dumps({"text": text, "ms": (time.perf_counter() - start) * 1000}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("paths", type=Path, nargs="+", help="the arguments of the peer's open function")
    arguments = parser.parse_args()
    answer_lines(PEERS[arguments.peer](*arguments.paths))
