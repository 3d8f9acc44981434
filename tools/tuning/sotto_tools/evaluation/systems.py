"""What is compared: files of outputs, and settings of the engine."""

import argparse
import json
import re
import shlex
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.evaluation.messages import language_of


@dataclass(frozen=True)
class Output:
    translations: list[str]  # One for each message.
    seconds: float | None = None  # By the clock, with the loading of the packs. None for a file.


@dataclass(frozen=True)
class Setting:
    models: Path
    options: tuple[str, ...] = ()  # Of `sotto translate`.
    window: str | None = None  # In place of each row's own.

    def with_options(self, *options: str) -> "Setting":
        return replace(self, options=self.options + options)

    def translate(self, rows: Sequence[Row]) -> Output:
        if self.window is not None:
            rows = [row | {"window": self.window} for row in rows]
        start = time.perf_counter()
        done = engine.filter_rows(rows, "translate", "--jsonl", "--models", self.models, *self.options)
        return Output([row["translation"] for row in done], time.perf_counter() - start)

    def score(self, rows: Sequence[Row], *options: str) -> list[Row]:
        """`rows` with the log-probability of each `translation`."""
        # The other options steer the search, and `sotto score` does none.
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("--formality", default="auto")
        formality = parser.parse_known_args(self.options)[0].formality
        context = ["--no-context"] if "--no-context" in self.options else []
        return engine.filter_rows(rows, "score", "--models", self.models, "--formality", formality, *context, *options)

    def context_test(self) -> Callable[[Row], bool]:
        """Tells whether a message goes to a model that is shown its context."""
        packs = json.loads((self.models / "index.json").read_bytes())["packs"]
        manifests = [json.loads((self.models / pack["name"] / "manifest.json").read_bytes()) for pack in packs]
        directions = {
            (language_of(direction["from"]), language_of(direction["to"]))
            for manifest in manifests
            if manifest.get("context") and "--no-context" not in self.options
            for direction in manifest["directions"]
        }
        return lambda row: (language_of(row["source_lang"]), language_of(row["target_lang"])) in directions


Translate = Callable[[Setting], Output]  # Of all the messages. It runs each setting once.


@dataclass(frozen=True)
class System:
    name: str
    output: Output
    setting: Setting | None = None  # None for a file.


@dataclass(frozen=True)
class Spec:
    """A system as the command line gives it: `[NAME=]PATH [OPTIONS]`."""

    name: str
    path: Path
    options: tuple[str, ...]


def parse_spec(text: str) -> Spec:
    name, place, options = "", text, ""
    # A path may hold "=" and " --" too.
    if not Path(place).exists():
        place, options = [*re.split(r"\s+(?=--)", text, maxsplit=1), ""][:2]
    if not Path(place).exists() and "=" in place:
        name, place = place.split("=", 1)
    path = engine.find_pack(place)
    if not place or not path.exists():
        raise ToolError(f"{place or text} was not found. A system is a file of outputs, a pack or a models folder")
    if options and not path.is_dir():
        raise ToolError(f"{place} holds finished translations, so it takes no options such as {options}")
    words = shlex.shlex(options, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # Windows has backslashes in its paths.
    try:
        return Spec(name, path, tuple(words))
    except ValueError as error:
        raise ToolError(f"{text}: {error}") from error


def name_specs(specs: Sequence[Spec]) -> list[Spec]:
    """Each with a name of its own: the one that it was given, or as little of its path as tells it from the rest."""
    paths = [spec.path.absolute() for spec in specs]
    ends = [(*path.parts[:-1], path.name if path.is_dir() else path.stem) for path in paths]
    named: list[Spec] = []
    for spec, parts in zip(specs, ends, strict=True):
        others = set(ends) - {parts}
        count = next((n for n in range(1, len(parts)) if all(parts[-n:] != other[-n:] for other in others)), len(parts))
        name = spec.name or " ".join(["/".join(parts[-count:]), *spec.options])
        while any(name == other.name for other in named):
            name += f" ({len(named) + 1})"
        named.append(replace(spec, name=name))
    return named


def models_folder(path: Path, spare: Path) -> Path:
    """`path` as the engine takes it. A lone pack is installed in the new folder `spare`."""
    for folder in (path, path / "models"):
        if (folder / "index.json").is_file():
            return folder.resolve()
    if not (path / "manifest.json").is_file():
        raise ToolError(f"{path} is neither a pack nor a models folder. `sotto add` makes a pack of a model")
    engine.run("add", path.resolve(), "--models", spare)
    return spare
