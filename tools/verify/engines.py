"""The engines under comparison, each behind its public entry point."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import fxtranslate
from sentencepiece import sentencepiece_model_pb2
from sotto_tools import engine
from sotto_tools.engine import Row

from tools.fixtures.firefox import FirefoxFiles
from tools.fixtures.ssru import END

ROOT = Path(__file__).parents[2]
BERGAMOT = ROOT / "build/bench/bergamot-translate.js"


def translate(models: Path, rows: list[Row], *options: str) -> list[Row]:
    """Rows of any direction, each in its conversation."""
    return engine.filter_rows(rows, "translate", "--jsonl", "--models", models, *options)


@dataclass(frozen=True)
class Sotto:
    """One direction of the `sotto` command. Each message stands alone, as it does for the references."""

    models: Path
    source_language: str
    target_language: str

    def add(self, folder: Path) -> None:
        engine.run("add", folder, "--models", self.models)

    def tokenize(self, texts: list[str]) -> list[list[int]]:
        return [row["ids"] for row in self._run(texts, "tokenize")]

    def translate(self, texts: list[str]) -> list[str]:
        return [row["translation"] for row in self._run(texts, "translate", "--jsonl", "--quality=fast")]

    def translate_raw(self, texts: list[str]) -> tuple[list[str], list[list[int]]]:
        """The bare model's greedy output, as text and as ids."""
        rows = self._run(texts, "translate", "--jsonl", "--raw", "--ids")
        return [row["translation"] for row in rows], [row["target_ids"] for row in rows]

    def warnings(self, texts: list[str], translations: list[str]) -> list[list[str]]:
        """What each given translation would draw."""
        pairs = [{"source": text, "translation": given} for text, given in zip(texts, translations, strict=True)]
        return [row["warnings"] for row in self._run_rows(pairs, "score")]

    def _run(self, texts: list[str], *arguments: str) -> list[Row]:
        return self._run_rows([{"source": text} for text in texts], *arguments)

    def _run_rows(self, rows: list[Row], *arguments: str) -> list[Row]:
        pair = {"source_lang": self.source_language, "target_lang": self.target_language}
        return engine.filter_rows([pair | row for row in rows], *arguments, "--models", self.models)


def translate_with_fxtranslate(folder: Path, texts: list[str]) -> list[str]:
    files = FirefoxFiles.find(folder)
    parts = (files.model, files.source_vocabulary, files.target_vocabulary, files.shortlist)
    translator = fxtranslate.Translator(*(file.read_bytes() for file in parts))
    return [translator.translate(text) for text in texts]


def bergamot_targets(folder: Path, sources: list[list[int]]) -> list[list[int]]:
    """Bergamot's greedy output as ids.

    It takes and gives only text, from which the ids cannot be told. So it gets the same model and shortlist with a
    vocabulary in which token 12 is spelled "12", and no punctuation to split sentences at.
    """
    with tempfile.TemporaryDirectory() as scratch:
        files = FirefoxFiles.find(shutil.copytree(folder, Path(scratch) / "model"))
        for vocabulary in {files.source_vocabulary, files.target_vocabulary}:
            _spell_as_numbers(vocabulary)
        rows = [{"source": " ".join(map(str, source[:-1]))} for source in sources]
        command = ["node", str(BERGAMOT), str(files.model.parent)]
        answers = engine.parse_lines(subprocess.check_output(command, input=engine.json_lines(rows), encoding="utf-8"))
    targets = [[int(word) for word in answer["translation"].split()] for answer in answers]
    # An output that reached the limit of twice the source's length was cut off, and has no end token.
    return [
        target if len(target) >= 2 * len(source) else [*target, END]
        for source, target in zip(sources, targets, strict=True)
    ]


def _spell_as_numbers(vocabulary: Path) -> None:
    model = sentencepiece_model_pb2.ModelProto.FromString(vocabulary.read_bytes())
    model.trainer_spec.byte_fallback = False
    model.trainer_spec.unk_surface = " 1"
    for token, piece in enumerate(model.pieces):
        if piece.type not in (piece.CONTROL, piece.UNKNOWN):
            piece.piece, piece.score, piece.type = f"▁{token}", -1, piece.NORMAL
    vocabulary.write_bytes(model.SerializeToString())
