"""Writes a T5 or Marian pack as a Hugging Face folder: the engine's importer, backwards."""

import json
import re
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoTokenizer,
    MarianConfig,
    MarianMTModel,
    PreTrainedModel,
    T5Config,
    T5ForConditionalGeneration,
)
from transformers.models.t5.modeling_t5 import T5Attention

from sotto_tools.errors import ToolError
from sotto_tools.pack_file import read_pack

Tensors = dict[str, torch.Tensor]
Shape = dict[str, Any]

# From the name of a parameter to that of its tensor in a pack, rule by rule.
PROJECTIONS = [(r"\.q\b", ".query"), (r"\.k\b", ".key"), (r"\.v\b", ".value")]
T5_NAMES = [
    (r"^(decoder\.block\.\d+)\.layer\.1", r"\1.cross"),
    (r"layer\.0", "self"),
    (r"layer\.\d", "feed_forward"),
    (r"block\.|SelfAttention\.|EncDecAttention\.|DenseReluDense\.|final_|layer_|\.weight", ""),
    *PROJECTIONS,
    (r"\.o$", ".out"),
    (r"\.wo$", ".down"),
    (r"\.wi(_0)?$", ".up"),
    (r"\.wi_1$", ".gate"),
    (r"0\.self\.relative_attention_bias", "relative_bias"),
    ("^shared", "encoder.embedding"),
    ("embed_tokens", "embedding"),
    ("lm_head", "output"),
]
MARIAN_NAMES = [
    (r"^model\.|layers\.|_proj|\.weight", ""),
    ("final_layer_norm", "feed_forward.norm"),
    ("_layer_norm", ".norm"),
    ("self_attn", "self"),
    ("encoder_attn", "cross"),
    *PROJECTIONS,
    ("fc1", "feed_forward.up"),
    ("fc2", "feed_forward.down"),
    ("^shared", "encoder.embedding"),
    ("embed_tokens", "embedding"),
    ("lm_head", "output"),
    ("final_logits_bias", "output.bias"),
]


def fill(model: PreTrainedModel, rules: list[tuple[str, str]], tensors: Tensors) -> PreTrainedModel:
    for name, values in model.state_dict().items():
        for pattern, replacement in rules:
            name = re.sub(pattern, replacement, name)
        # A table that a pack leaves out is tied to one that it has, positions are computed, and a bias may be zero.
        if name in tensors or not re.search(r"embedding|embed_positions|^output", name):
            values.copy_(tensors[name].reshape(values.shape))
    return model


def by_bucket(tensors: Tensors, reach: int) -> int:
    """Turns the biases for each distance back into T5's for each bucket, and returns how many buckets there are."""
    distances = torch.arange(-reach, reach + 1)
    for count in (32, *range(4, 2 * reach)):
        tables = {}
        for stack in ("encoder", "decoder"):
            biases = tensors[f"{stack}.relative_bias"]
            buckets = T5Attention._relative_position_bucket(distances, stack == "encoder", count, reach)
            table = torch.zeros(count, biases.shape[1]).index_copy(0, buckets, biases)
            if table[buckets].equal(biases):
                tables[f"{stack}.relative_bias"] = table
        if len(tables) == 2:
            tensors.update(tables)
            return count
    raise ToolError("The pack's relative positions are not those of a T5")


def write_t5(shape: Shape, tensors: Tensors, out: Path) -> PreTrainedModel:
    is_tied = "output" not in tensors
    if is_tied:
        tensors["decoder.norm"] = tensors["decoder.norm"] * shape["width"] ** 0.5
    config = T5Config(
        vocab_size=shape["source_vocabulary"],
        d_model=shape["width"],
        d_kv=shape["head_size"],
        d_ff=shape["feed_forward"],
        num_heads=shape["heads"],
        num_layers=shape["encoder_layers"],
        num_decoder_layers=shape["decoder_layers"],
        relative_attention_num_buckets=by_bucket(tensors, shape["relative_reach"]),
        relative_attention_max_distance=shape["relative_reach"],
        layer_norm_epsilon=shape["norm_epsilon"],
        feed_forward_proj="gated-" * shape["gated"] + shape["activation"],
        tie_word_embeddings=is_tied,
        decoder_start_token_id=shape["start_token"],
        eos_token_id=shape["end_token"],
    )
    model = T5ForConditionalGeneration(config)
    if not is_tied:
        model.lm_head.weight = torch.nn.Parameter(tensors["output"].clone())
    (out / "spiece.model").write_bytes(tensors["encoder.vocabulary"].numpy().tobytes())
    (out / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "T5Tokenizer", "extra_ids": 0}))
    return fill(model, T5_NAMES, tensors)


def write_marian(shape: Shape, tensors: Tensors, out: Path) -> PreTrainedModel:
    sizes = {"layers": None, "attention_heads": "heads", "ffn_dim": "feed_forward"}
    config = MarianConfig(
        vocab_size=shape["source_vocabulary"],
        decoder_vocab_size=shape["target_vocabulary"],
        d_model=shape["width"],
        activation_function=shape["activation"],
        scale_embedding=shape["embedding_scale"] != 1,
        share_encoder_decoder_embeddings="decoder.embedding" not in tensors,
        tie_word_embeddings="output" not in tensors,
        decoder_start_token_id=shape["start_token"],
        eos_token_id=shape["end_token"],
        forced_eos_token_id=shape["end_token"],
        pad_token_id=shape["banned_token"],
        **{
            f"{stack}_{name}": shape[ours or f"{stack}_layers"]
            for stack in ("encoder", "decoder")
            for name, ours in sizes.items()
        },
    )
    for stack, splitter, numbers in (
        ("encoder", "source.spm", "vocab.json"),
        ("decoder", "target.spm", "target_vocab.json"),
    ):
        (out / splitter).write_bytes(tensors[f"{stack}.vocabulary"].numpy().tobytes())
        if f"{stack}.pieces" in tensors:
            pieces = tensors[f"{stack}.pieces"].numpy().tobytes().decode().split("\0")
            (out / numbers).write_text(json.dumps({piece: token for token, piece in enumerate(pieces) if piece}))
    settings = {"tokenizer_class": "MarianTokenizer", "separate_vocabs": "decoder.pieces" in tensors}
    (out / "tokenizer_config.json").write_text(json.dumps(settings))
    return fill(MarianMTModel(config), MARIAN_NAMES, tensors)


def name_tokens(manifest: dict[str, Any], out: Path) -> None:
    """Tells the tokenizer of the tokens that tuning added, so that it gives no other token their ids."""
    names = {token: f"<{name}>" for name, token in manifest.get("context", {}).items() if name != "turn_tokens"}
    names |= {
        one["prompt_token"]: f"<{one['from']}-{one['to']}>" for one in manifest["directions"] if "prompt_token" in one
    }
    tokenizer = AutoTokenizer.from_pretrained(out)
    added = range(len(tokenizer), max(names, default=0) + 1)
    tokenizer.add_tokens([names.get(token, f"<unused_{token}>") for token in added], special_tokens=True)
    tokenizer.save_pretrained(out)


def export_pack(pack: Path, out: Path) -> None:
    manifest, tensors = read_pack(pack)
    shape = manifest["architecture"]
    if shape["recurrent"] or not (shape["pre_norm"] or "encoder.pieces" in tensors):
        raise ToolError(
            f"{pack} is one of Firefox's models, which `transformers` cannot train. Take a T5 or an OPUS-MT model"
        )
    out.mkdir(parents=True, exist_ok=True)
    model = (write_t5 if shape["pre_norm"] else write_marian)(shape, tensors, out)
    model.config.sotto = {
        key: manifest[key] for key in ("licence", "credit", "directions", "context") if key in manifest
    }
    model.save_pretrained(out)
    name_tokens(manifest, out)
