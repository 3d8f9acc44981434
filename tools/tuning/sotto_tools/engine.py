"""Runs the `sotto` command, which has the real engine."""

import functools
import json
import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any

from sotto_tools.errors import ToolError

Row = dict[str, Any]


@functools.cache
def command() -> list[str]:
    """$SOTTO, else the one of the checkout or npm project that we are in, else the one on PATH."""
    if named := os.environ.get("SOTTO"):
        return ["node", named] if named.endswith(".js") else [named]
    for folder in chain(Path(__file__).parents[3:4], [Path.cwd()], Path.cwd().parents):
        for script in (folder / "dist/node/cli.js", folder / "node_modules/sotto-chat/dist/node/cli.js"):
            if script.is_file() and (script.parents[2] / "models/starter").is_dir():
                return ["node", str(script)]
    if found := shutil.which("sotto"):
        return [found]
    raise ToolError(
        "The `sotto` command was not found. It needs Node. Install the tarball that `make dist` writes in Sotto's "
        "checkout with `npm install --global FILE`, or set SOTTO to the command's path."
    )


def run(*arguments: str | Path, text: str = "") -> str:
    """The command's standard output."""
    try:
        done = subprocess.run([*command(), *arguments], input=text, capture_output=True, encoding="utf-8", check=False)
    except FileNotFoundError as error:
        raise ToolError(f"The engine could not be started: {error.filename} was not found") from error
    if done.returncode != 0:
        raise ToolError(done.stderr.strip().removeprefix("sotto: "))
    return done.stdout


def json_lines(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def parse_lines(text: str) -> list[Row]:
    return [json.loads(line) for line in text.split("\n") if line]


def filter_rows(rows: Iterable[Row], *arguments: str | Path) -> list[Row]:
    """The rows with what the command adds to them."""
    return parse_lines(run(*arguments, text=json_lines(rows)))


def read_chats(files: Sequence[Path], source: str | None = None, target: str | None = None) -> list[Row]:
    """Clean rows. `source` and `target` serve those that name no languages."""
    options = [f"--{name}={value}" for name, value in (("from", source), ("to", target)) if value]
    rows: list[Row] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = pool.map(lambda file: run("chats", *options, "--", file), files)
    for number, (file, found) in enumerate(zip(files, map(parse_lines, outputs), strict=True)):
        if not any("reference" in row for row in found):
            raise ToolError(f'{file}: No row has a translation. Head that column "reference"')
        # Two files may number their conversations alike.
        rows += (
            row | {"conversation": f"{number} {row['conversation']}"} if "conversation" in row else row for row in found
        )
    return rows


def find_pack(name: str) -> Path:
    """`name` as a path, or the pack that ships with the engine."""
    if name != "starter" or Path(name).exists():
        return Path(name)
    script = Path(command()[-1]).resolve()
    for package in script.parents[2:3]:
        if (package / "models/starter").is_dir():
            return package / "models/starter"
    # Some package managers put a script of their own on PATH, and no link.
    raise ToolError(f"The starter pack is not beside {script}. Set SOTTO to sotto-chat's dist/node/cli.js")
