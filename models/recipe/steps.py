"""A recipe's steps, each of which is skipped if its result is there, so that a killed recipe can go on."""

from collections.abc import Callable
from pathlib import Path

from sotto_tools import cli
from sotto_tools.engine import Row, json_lines


def write_once(path: Path, make: Callable[[], list[Row]]) -> str:
    if not path.exists():
        path.write_text(json_lines(make()), encoding="utf-8")
    return str(path)


def tune_once(base: str | Path, chats: str | Path, out: Path, *options: str) -> None:
    if not (out / "models").exists():
        cli.main(["tune", str(base), str(chats), f"--out={out}", *options])
