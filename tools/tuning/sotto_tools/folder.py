"""A model as a Hugging Face folder, with what Sotto needs to know under "sotto" in its config.json."""

import json
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError

SENTENCEPIECE_FILES = ["spiece.model", "source.spm", "target.spm"]


def make_pack(folder: Path, models: Path, name: str, *options: str) -> dict[str, Any]:
    """Returns its manifest."""
    engine.run("add", folder.resolve(), "--models", models, "--name", name, *options)
    manifest: dict[str, Any] = json.loads((models / name / "manifest.json").read_text(encoding="utf-8"))
    return manifest


@dataclass
class Folder:
    origin: Path
    model: PreTrainedModel
    tokenizer: PreTrainedTokenizerBase

    @classmethod
    def load(cls, path: Path) -> Self:
        # On a CPU, fused attention pays only on long texts.
        attention = None if torch.cuda.is_available() else "eager"
        model = AutoModelForSeq2SeqLM.from_pretrained(path, dtype=torch.float32, attn_implementation=attention)
        return cls(path, model, AutoTokenizer.from_pretrained(path))

    @classmethod
    def adopt(cls, path: Path, direction: tuple[str, str]) -> Self:
        """Loads anybody's model. The engine's importer says what it is, or why it cannot be used."""
        with tempfile.TemporaryDirectory() as scratch:
            try:
                manifest = make_pack(path, Path(scratch), "base")
            except ToolError as error:
                if "--from and --to" not in str(error):
                    raise
                manifest = make_pack(path, Path(scratch), "base", "--from", direction[0], "--to", direction[1])
        folder = cls.load(path)
        folder.model.config.sotto = {"context": {}} | {
            key: manifest[key] for key in ("licence", "credit", "directions", "context") if key in manifest
        }
        return folder

    @property
    def facts(self) -> Row:
        """The licence, credit, directions and context that its pack's manifest gets."""
        facts: Row = self.model.config.sotto
        return facts

    def add_token(self, name: str) -> int:
        """A token that no text can spell to the engine, since SentencePiece does not know it."""
        self.tokenizer.add_tokens([name], special_tokens=True)
        token: int = self.tokenizer.convert_tokens_to_ids(name)
        if token >= self.model.get_input_embeddings().num_embeddings:
            self.model.resize_token_embeddings(token + 1, mean_resizing=False)
        with torch.no_grad():
            table = self.model.get_input_embeddings().weight
            noise = torch.randn(table.shape[1], generator=torch.Generator().manual_seed(token))
            table[token] = table[:token].mean(0) + noise * table[:token].std(0) / 2
        return token

    def save(self, path: Path) -> None:
        self.model.save_pretrained(path)
        self.tokenizer.save_pretrained(path)
        for name in SENTENCEPIECE_FILES:
            if (self.origin / name).exists():
                shutil.copyfile(self.origin / name, path / name)
