"""Cuts t5-small's vocabulary down to English and German, and adds the letter that it lacks."""

import json
import math
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from transformers import T5ForConditionalGeneration

# With the tokens that tuning adds, the pack then stays under 52 MB.
PIECES = 13_312 - 8
# One token names a direction, where "translate English to German:" takes five. Each starts as its language's name.
PROMPTS = {("en", "de"): "▁German", ("de", "en"): "▁English"}
UNKNOWN = 2


def is_needed(piece: str) -> bool:
    """Letters and signs spell what has no piece of its own."""
    letter = piece.removeprefix("▁")
    return len(letter) <= 1 and not any(unicodedata.name(c).startswith("CYRILLIC") or c in "ăşţșțŞ" for c in letter)


def choose_pieces(model: ModelProto, texts: Iterable[str]) -> list[int]:
    counts = Counter(
        token
        for text in SentencePieceProcessor(model_proto=model.SerializeToString()).encode(list(texts))
        for token in text
    )
    total = counts.total()

    def worth(token: int) -> float:
        piece = model.pieces[token]
        if piece.type != piece.NORMAL or is_needed(piece.piece):
            return math.inf
        # Its share of the web's text stands for what our texts lack. A piece that they never use is French or Romanian.
        return counts[token] / total + math.exp(piece.score) * min(counts[token], 4) / 4

    return sorted(sorted(range(len(model.pieces)), key=worth, reverse=True)[: PIECES - len(PROMPTS) - 1])


def trim(base: Path, texts: Iterable[str], out: Path) -> None:
    old = ModelProto.FromString((base / "spiece.model").read_bytes())
    kept = choose_pieces(old, texts)
    new = ModelProto.FromString(old.SerializeToString())
    del new.pieces[:]
    new.pieces.extend(old.pieces[token] for token in kept)
    new.pieces.add(piece="Ä", score=-12)
    directions = []
    for source, target in PROMPTS:
        directions.append({"from": source, "to": target, "prompt_token": len(new.pieces)})
        new.pieces.add(piece=f"<{source}-{target}>", type=ModelProto.SentencePiece.CONTROL)
    new.trainer_spec.vocab_size = PIECES

    model = T5ForConditionalGeneration.from_pretrained(base)
    # t5-small has learned to read and write the unknown token where German has an Ä.
    table = model.shared.weight.detach()[
        [*kept, UNKNOWN, *map([piece.piece for piece in old.pieces].index, PROMPTS.values())]
    ].clone()
    table[UNKNOWN] = table.mean(0)
    model.resize_token_embeddings(PIECES)
    with torch.no_grad():
        model.shared.weight.copy_(table)
    model.config.task_specific_params = None
    model.config.sotto = {"licence": "Apache-2.0", "credit": "t5-small, by Google", "directions": directions}
    model.save_pretrained(out)
    (out / "spiece.model").write_bytes(new.SerializeToString())
    (out / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "T5Tokenizer", "extra_ids": 0}))
