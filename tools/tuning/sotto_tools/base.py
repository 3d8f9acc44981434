"""Finds the model that tuning starts from, as a Hugging Face folder."""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError

from sotto_tools import engine
from sotto_tools.errors import ToolError
from sotto_tools.export import export_pack

HUB_FILES = ["*.json", "*.spm", "spiece.model", "README.md"]


def download(name: str) -> Path:
    try:
        folder = Path(snapshot_download(name, allow_patterns=[*HUB_FILES, "model*.safetensors"]))
        if not any(folder.glob("*.safetensors")):
            snapshot_download(name, allow_patterns="pytorch_model*.bin")
    except (HfHubHTTPError, HFValidationError, LocalEntryNotFoundError) as error:
        raise ToolError(f"{name} is neither a folder nor a model that Hugging Face serves: {error}") from error
    return folder


def find_base(name: str, scratch: Path) -> Path:
    """`name` is a pack, a Hugging Face folder or name, or "starter". A pack is exported into `scratch`."""
    folder = engine.find_pack(name)
    if (folder / "manifest.json").is_file():
        export_pack(folder, scratch)
        return scratch
    if (folder / "config.json").is_file():
        return folder
    if folder.exists():
        raise ToolError(f"{name} holds no model: it has neither a pack's manifest.json nor config.json")
    return download(name)
