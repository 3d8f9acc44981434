"""Reads all that the command line names, so that a bad file is refused before the first translation."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.evaluation.contrastive import check_patterns, read_cases
from sotto_tools.evaluation.messages import is_judged, match_rows
from sotto_tools.evaluation.row_files import read_rows
from sotto_tools.evaluation.saliency import find_message
from sotto_tools.evaluation.sweeps import Sweep
from sotto_tools.evaluation.systems import Output, Setting, models_folder, name_specs, parse_spec


@dataclass(frozen=True)
class Inputs:
    rows: list[Row]  # The messages. Empty if there are only contrastive sets.
    systems: dict[str, Output | Setting]  # By name. The first is the baseline.
    training: list[Row]
    contrastive: dict[str, list[Row]]
    sweeps: list[Sweep]
    explained: list[int]  # The messages that saliency was asked for.

    @property
    def settings(self) -> dict[str, Setting]:
        return {name: system for name, system in self.systems.items() if isinstance(system, Setting)}


def read_messages(given: argparse.Namespace, files: dict[Path, list[Row]]) -> list[Row]:
    if given.chats:
        rows = engine.read_chats(given.chats, given.source, given.target)
        if len(given.chats) > 1:
            return rows
        # Without the file's number before them, the conversations have the names that files of outputs know them by.
        return [
            row | {"conversation": row["conversation"].removeprefix("0 ")} if "conversation" in row else row
            for row in rows
        ]
    if not files:
        if not given.contrastive:
            raise ToolError("A pack needs messages to translate. Name them with --chats FILE")
        return []
    # One file may say more of the messages than another, such as their languages.
    path = max(files, key=lambda path: len({field for row in files[path] for field in row}))
    if not any(map(is_judged, files[path])):
        raise ToolError(f'{path}: No row has a "reference". Add that field, or name the references with --chats FILE')
    check_patterns(files[path], path)
    return [{field: row[field] for field in row if field not in ("translation", "line")} for row in files[path]]


def read_inputs(given: argparse.Namespace, spare: Path) -> Inputs:
    """`spare` is an empty folder, which must outlive the result."""
    specs = name_specs([parse_spec(text) for text in given.systems])
    files = {spec.path: read_rows(spec.path, given.source, given.target) for spec in specs if not spec.path.is_dir()}
    folders = dict.fromkeys(spec.path for spec in specs if spec.path.is_dir())
    rows = read_messages(given, files)

    for option in ("contrastive", "sweep", "saliency"):
        if getattr(given, option) and not folders:
            raise ToolError(f"--{option} runs the engine, so one of the systems must be a pack or a models folder")
    if (given.sweep or given.train) and not any("source" in row and "reference" in row for row in rows):
        raise ToolError('--sweep and --train need messages with a "source" and a "reference"')
    for field in ("source", "source_lang", "target_lang") if folders else ():
        if any(field not in row for row in rows):
            raise ToolError(
                f'A pack needs each row\'s "{field}". Name the messages with --chats, or use --from and --to'
            )

    models = {path: models_folder(path, spare / str(number)) for number, path in enumerate(folders)}
    return Inputs(
        rows=rows,
        systems={
            spec.name: Setting(models[spec.path], spec.options)
            if spec.path in models
            else Output(match_rows(rows, files[spec.path], spec.path, may_have_more=bool(given.chats)))
            for spec in specs
        },
        training=engine.read_chats(given.train, given.source, given.target),
        contrastive={str(path): read_cases(path, given.source, given.target) for path in given.contrastive},
        sweeps=[Sweep.parse(text) for text in given.sweep],
        explained=[find_message(rows, text) for text in given.saliency],
    )
