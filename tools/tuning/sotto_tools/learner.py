"""One step of training, on whatever `accelerate` finds: a CPU, a GPU, or many of either."""

from collections.abc import Sequence
from typing import Any

import torch
from accelerate import Accelerator
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel

from sotto_tools.examples import Example

IGNORED = -100
LEAST_SCALE = 0.02  # Biases start at zero.


def start_accelerator() -> Accelerator:
    has_gpu = torch.cuda.is_available()
    # Where a processor lacks the instructions, bfloat16 is emulated and slower than float32.
    has_bfloat16 = torch.cuda.is_bf16_supported() if has_gpu else torch.cpu._is_avx512_bf16_supported()
    return Accelerator(cpu=not has_gpu, mixed_precision="bf16" if has_bfloat16 else "no")


class Learner:
    def __init__(self, model: PreTrainedModel, accelerator: Accelerator) -> None:
        self.accelerator = accelerator
        self.network = model
        self.padding = model.config.pad_token_id
        # T5's tensors differ in size by a factor of 500, so each gets a rate in line with its own.
        groups = [
            {"params": [weights], "scale": max(weights.detach().square().mean().sqrt().item(), LEAST_SCALE)}
            for weights in model.parameters()
            if weights.requires_grad
        ]
        model.to(accelerator.device)
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        # It stays in evaluation mode. Drawing dropout's masks takes a CPU a fifth of each step, and held-out
        # conversations end a run before it overfits.
        self.model = accelerator.prepare(model.eval())

    def total_loss(self, batch: Sequence[Example]) -> torch.Tensor:
        def padded(rows: list[list[int]], value: int) -> torch.Tensor:
            tensors = [torch.tensor(row) for row in rows]
            return pad_sequence(tensors, batch_first=True, padding_value=value).to(self.accelerator.device)

        inputs = padded([example.input for example in batch], IGNORED)
        labels = padded([example.labels for example in batch], IGNORED)
        logits = self.model(
            input_ids=inputs.masked_fill(inputs == IGNORED, self.padding),
            attention_mask=inputs != IGNORED,
            decoder_input_ids=self.network.prepare_decoder_input_ids_from_labels(labels),
            use_cache=False,
        ).logits
        return cross_entropy(logits.flatten(0, 1), labels.flatten(), ignore_index=IGNORED, reduction="sum")

    def learn(self, batch: Sequence[Example], rate: float) -> float:
        """Returns the loss for each token."""
        loss = self.total_loss(batch) / sum(len(example.labels) for example in batch)
        self.accelerator.backward(loss)
        self.accelerator.clip_grad_norm_(self.model.parameters(), 1.0)
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["scale"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        return float(loss.detach())

    @torch.no_grad()
    def judge(self, batches: Sequence[Sequence[Example]]) -> float:
        """The loss for each token. Every process judges all batches, and so all come to the same verdict."""
        total = sum(float(self.total_loss(batch)) for batch in batches)
        return self.agreed(total / sum(len(example.labels) for batch in batches for example in batch))

    def agreed(self, value: float) -> float:
        """The mean over all processes."""
        return float(self.accelerator.reduce(torch.tensor(value, device=self.accelerator.device), "mean"))

    def state(self) -> dict[str, Any]:
        return {"weights": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["weights"])
        self.optimizer.load_state_dict(state["optimizer"])
