"""Reads a pack's tensors. docs/packs.md describes the format."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch

from sotto_tools.errors import ToolError

FORMAT = 1
TYPES = {
    "int8": torch.int8,
    "float32": torch.float32,
    "uint32": torch.uint32,
    "uint16": torch.uint16,
    "bytes": torch.uint8,
}


def padded(count: int) -> int:
    return -(-count // 64) * 64


def read_pack(folder: Path) -> tuple[dict[str, Any], dict[str, torch.Tensor]]:
    """The manifest, and each tensor without its padding. Weights come as float32."""
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        if manifest["format"] > FORMAT:
            raise ToolError(f"{folder} has a newer format, so upgrade sotto-tools")
        data = bytearray()
        for shard in manifest["shards"]:
            part = (folder / shard["file"]).read_bytes()
            if hashlib.sha256(part).hexdigest() != shard["sha256"]:
                raise ToolError(f"{folder / shard['file']} is damaged: it does not have its SHA-256")
            data += part
        return manifest, split(data, manifest["tensors"])
    except (KeyError, TypeError, ValueError) as error:
        raise ToolError(f"{folder / 'manifest.json'} is damaged: {error!r}") from error


def split(data: bytearray, entries: list[dict[str, Any]]) -> dict[str, torch.Tensor]:
    offset = 0

    def take(kind: torch.dtype, rows: int, columns: int) -> torch.Tensor:
        nonlocal offset
        values = torch.frombuffer(data, dtype=kind, count=rows * padded(columns), offset=offset)
        offset += values.nbytes
        return values.view(rows, -1)[:, :columns]

    tensors = {}
    for entry in entries:
        rows, columns = entry["rows"], entry["columns"]
        if entry["type"] == "int8":
            codes = take(torch.int8, padded(rows), columns)[:rows]
            tensors[entry["name"]] = codes * take(torch.float32, 1, rows).T
        else:
            tensors[entry["name"]] = take(TYPES[entry["type"]], rows, columns)
    return tensors
