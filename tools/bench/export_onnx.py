"""Exports a T5 model in the form that Transformers.js ships: a merged decoder with its cache.

It is in per-channel q8 for the processor, and in float32 for the GPU. Those are its defaults.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import main_export


def export(model: str, folder: Path) -> None:
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        exported = Path(temporary)
        main_export(model, exported, task="text2text-generation-with-past", do_validation=False)
        for graph in ("encoder_model", "decoder_model_merged"):
            shutil.copy(exported / f"{graph}.onnx", folder / "onnx")
            quantize_dynamic(
                exported / f"{graph}.onnx",
                folder / "onnx" / f"{graph}_quantized.onnx",
                per_channel=True,
                # Seven-bit weights keep ONNX Runtime's 16-bit sums from saturating on x86.
                reduce_range=True,
                weight_type=QuantType.QInt8,
                # The merged decoder is two branches of an If, which would otherwise stay in float32.
                extra_options={"EnableSubgraph": True},
            )
        for file in (*exported.glob("*.json"), exported / "spiece.model"):
            shutil.copy(file, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a Hugging Face name")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    export(arguments.model, arguments.folder)
