"""One step of training, on whatever `accelerate` finds: a CPU, a GPU, or many of either."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from accelerate import Accelerator
from torch.nn.functional import cross_entropy
from transformers import PreTrainedModel
from transformers.models.t5.modeling_t5 import T5LayerNorm

from sotto_tools.batches import PADDING, Batch

LEAST_SCALE = 0.02  # Biases start at zero.


def start_accelerator() -> Accelerator:
    has_gpu = torch.cuda.is_available()
    # Where a processor lacks the instructions, bfloat16 is emulated and slower than float32.
    has_bfloat16 = torch.cuda.is_bf16_supported() if has_gpu else torch.cpu._is_avx512_bf16_supported()
    # cuDNN's attention makes a plan for each new shape, and nearly every batch has one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return Accelerator(cpu=not has_gpu, mixed_precision="bf16" if has_bfloat16 else "no")


def fuse_norms(model: PreTrainedModel) -> None:
    """T5's own norm takes seven kernels where PyTorch's takes one."""
    for name, norm in list(model.named_modules()):
        if isinstance(norm, T5LayerNorm):
            fused = torch.nn.RMSNorm(norm.weight.shape, norm.variance_epsilon)
            fused.weight = norm.weight
            model.set_submodule(name, fused)


def groups_by_size(model: PreTrainedModel) -> list[dict[str, Any]]:
    """T5's tensors differ in size by a factor of 500, so each gets a rate in line with its own."""
    groups = defaultdict(list)
    for weights in model.parameters():
        if weights.requires_grad:
            size = max(weights.detach().square().mean().sqrt().item(), LEAST_SCALE)
            # To half an octave, since each group costs a step its own kernels.
            groups[2 ** (round(2 * math.log2(size)) / 2)].append(weights)
    return [{"params": tensors, "scale": scale} for scale, tensors in groups.items()]


class Learner:
    def __init__(self, model: PreTrainedModel, accelerator: Accelerator, dropout: bool = False) -> None:
        self.accelerator = accelerator
        self.network = model
        self.dropout = dropout
        if accelerator.device.type == "cuda":
            fuse_norms(model)
        groups = groups_by_size(model)
        model.to(accelerator.device)
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.model = accelerator.prepare(model.train(dropout))

    def total_loss(self, batch: Batch) -> torch.Tensor:
        device = self.accelerator.device
        inputs, labels = (torch.from_numpy(array).long() for array in batch)
        given = {
            "input_ids": inputs.masked_fill(inputs == PADDING, self.network.config.pad_token_id),
            "attention_mask": inputs != PADDING,
            "decoder_input_ids": self.network.prepare_decoder_input_ids_from_labels(labels),
        }
        labels = labels.to(device, non_blocking=True)
        given = {name: tensor.to(device, non_blocking=True) for name, tensor in given.items()}
        logits = self.model(**given, use_cache=False).logits
        return cross_entropy(logits.flatten(0, 1), labels.flatten(), ignore_index=PADDING, reduction="sum")

    def learn(self, batch: Batch, rate: float) -> torch.Tensor:
        """Returns the loss for each token. Reading it waits for the GPU."""
        loss = self.total_loss(batch) / batch.tokens
        self.accelerator.backward(loss)
        self.accelerator.clip_grad_norm_(self.model.parameters(), 1.0)
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["scale"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.detach()

    @torch.no_grad()
    def judge(self, batches: Sequence[Batch]) -> float:
        """The loss for each token. Every process judges all batches, and so all come to the same verdict."""
        self.model.eval()
        total = sum(float(self.total_loss(batch)) for batch in batches)
        self.model.train(self.dropout)
        return self.agreed(total / sum(batch.tokens for batch in batches))

    def agreed(self, value: float) -> float:
        """The mean over all processes."""
        if self.accelerator.num_processes == 1:
            return value
        return float(self.accelerator.reduce(torch.tensor(value, device=self.accelerator.device), "mean"))

    def state(self) -> dict[str, Any]:
        return {"weights": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["weights"])
        self.optimizer.load_state_dict(state["optimizer"])
