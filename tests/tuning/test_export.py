from pathlib import Path

import pytest
import torch
from sotto_tools.errors import ToolError
from sotto_tools.export import export_pack
from sotto_tools.folder import Folder, make_pack
from sotto_tools.pack_file import read_pack

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("name", ["tiny-t5", "tiny-flan-t5", "tiny-marian"])
def test_an_exported_pack_is_the_model_that_it_came_from(tmp_path, name):
    make_pack(FIXTURES / name, tmp_path / "first", "pack")
    export_pack(tmp_path / "first/pack", tmp_path / "folder")

    def logits(folder):
        given = folder.tokenizer("How can I help you?", text_target="Wie kann ich helfen?", return_tensors="pt")
        return folder.model(**given).logits.flatten()

    original, exported = (logits(Folder.load(path)) for path in (FIXTURES / name, tmp_path / "folder"))
    assert (exported - original).norm() < 0.03 * original.norm()

    make_pack(tmp_path / "folder", tmp_path / "second", "pack")
    (first, before), (second, after) = (read_pack(tmp_path / one / "pack") for one in ("first", "second"))
    assert first | {"shards": None} == second | {"shards": None}
    torch.testing.assert_close(after, before)


def test_a_pack_that_cannot_be_exported_is_named(tmp_path):
    make_pack(FIXTURES / "tiny-ssru-en-de", tmp_path, "pack")
    with pytest.raises(ToolError, match="Firefox"):
        export_pack(tmp_path / "pack", tmp_path / "folder")
    next((tmp_path / "pack").glob("*.bin")).write_bytes(b"x")
    with pytest.raises(ToolError, match="damaged"):
        export_pack(tmp_path / "pack", tmp_path / "folder")
