"""The loop: spends a budget, judges on held-out conversations, and can be killed at any moment."""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from sotto_tools.batches import Batch
from sotto_tools.errors import ToolError
from sotto_tools.files import replacing
from sotto_tools.learner import Learner
from sotto_tools.parts import Part, Parts

JUDGEMENTS = 12  # In a whole budget.
PATIENCE = 4  # Judgements without a better loss.
PLATEAU = 1.02  # A loss this near the best one is no reason to stop: it falls when the rate does.
WARM_UP = 0.02  # Of the budget.
COOL_DOWN = 0.6
SAVE_SECONDS = 300
CHECKPOINT = "checkpoint.pt"


@dataclass(frozen=True)
class Budget:
    """It is spent when either is."""

    minutes: float
    steps: int | None
    rate: float

    def share(self, seconds: float, steps: int) -> float:
        return max(seconds / 60 / self.minutes, steps / self.steps if self.steps else 0)

    def rate_at(self, share: float) -> float:
        return self.rate * min(share / WARM_UP, 1, (1 - share) / COOL_DOWN)


@dataclass
class Progress:
    seconds: float = 0
    steps: int = 0
    examples: int = 0
    parts: int = 0
    place: int = 0  # In the part.
    marked: dict[int, int] = field(default_factory=dict)  # How many examples had each marker.
    judgements: int = 0
    judged_at: float = 0  # Share of the budget.
    first_loss: float = math.inf
    best_loss: float = math.inf
    best_judgement: int = 0
    last_loss: float = math.inf

    @property
    def is_getting_worse(self) -> bool:
        return self.judgements - self.best_judgement > PATIENCE and self.last_loss > PLATEAU * self.best_loss


class Training:
    def __init__(
        self, learner: Learner, budget: Budget, held_out: Sequence[Batch], markers: list[int], work: Path
    ) -> None:
        self.learner = learner
        self.accelerator = learner.accelerator
        self.budget = budget
        self.held_out = held_out
        self.checkpoint = work / CHECKPOINT
        self.best = work / "best.pt"
        self.progress = Progress(marked=dict.fromkeys(markers, 0))
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, map_location="cpu")
            learner.restore(state)
            self.progress = Progress(**state["progress"])
            self.say(f"Resuming at step {self.progress.steps}")

    def run(self, parts: Parts) -> Progress:
        """Leaves the best weights in the model."""
        progress = self.progress
        if progress.judgements == 0:
            self.judge()
        stream = parts.starting_at(progress.parts)
        first = next(stream)
        self.introduce(first)
        origin = time.monotonic() - progress.seconds
        saved_at = progress.seconds
        shape = "{percentage:3.0f}% |{bar}| {elapsed}<{remaining}{postfix}"
        share = self.budget.share(progress.seconds, progress.steps)
        with tqdm(total=1, initial=share, bar_format=shape, mininterval=2, disable=not self.is_main) as bar:
            batches = self.own_batches(chain([first], stream))
            while share < 1 and not progress.is_getting_worse:
                batch = next(batches)
                loss = self.learner.learn(batch, self.budget.rate_at(share))
                progress.steps += 1
                progress.examples += len(batch.labels) * self.accelerator.num_processes
                progress.seconds = self.learner.agreed(time.monotonic() - origin)
                share = min(self.budget.share(progress.seconds, progress.steps), 1)
                if bar.update(share - bar.n):
                    bar.set_postfix(step=progress.steps, examples=progress.examples, loss=f"{loss:.3f}")
                is_due = int(share * JUDGEMENTS) > int(progress.judged_at * JUDGEMENTS)
                if is_due:
                    progress.judged_at = share
                    self.judge()
                if is_due or progress.seconds > saved_at + SAVE_SECONDS:
                    self.save(self.learner.state() | {"progress": asdict(progress)}, self.checkpoint)
                    saved_at = progress.seconds
        if share < 1:
            self.say("Stopping early: the held-out conversations no longer gain")
        if self.is_main:
            self.learner.network.load_state_dict(torch.load(self.best, map_location="cpu"))
        return progress

    @property
    def is_main(self) -> bool:
        return bool(self.accelerator.is_main_process)

    def say(self, text: str) -> None:
        if self.is_main:
            tqdm.write(text, sys.stderr)

    def introduce(self, part: Part) -> None:
        count = self.accelerator.num_processes
        where = f"{count} processes" if count > 1 else self.accelerator.device.type.upper()
        self.say(f"Training on {where}, with {sum(len(batch.labels) for batch in self.held_out)} examples held out")
        if part.unusable:
            self.say(
                f"{part.unusable:.1%} of the sentences are left out: their references have other sentences or numbers"
            )

    def own_batches(self, parts: Iterator[Part]) -> Iterator[Batch]:
        """Every process makes the same batches, and takes its turn among them."""
        progress = self.progress
        for batches, _, marked in parts:
            if progress.place == 0:
                progress.marked = {token: count + marked[token] for token, count in progress.marked.items()}
            while progress.place < len(batches):
                own = (progress.place + self.accelerator.process_index) % len(batches)
                progress.place += self.accelerator.num_processes
                yield batches[own]
            progress.parts += 1
            progress.place = 0

    def judge(self) -> None:
        progress = self.progress
        loss = progress.last_loss = self.learner.judge(self.held_out)
        self.say(f"Step {progress.steps}: held-out loss {loss:.4f}")
        if not math.isfinite(loss):
            raise ToolError("Training has diverged. Start again with a lower --rate")
        if progress.judgements == 0:
            progress.first_loss = loss
        # The base is no candidate: it cannot read the context that the pack will say it was trained for.
        elif loss < progress.best_loss:
            progress.best_loss, progress.best_judgement = loss, progress.judgements
            self.save(self.learner.network.state_dict(), self.best)
        progress.judgements += 1

    def save(self, state: dict[str, Any], path: Path) -> None:
        if self.is_main:
            with replacing(path) as draft:
                torch.save(state, draft)
