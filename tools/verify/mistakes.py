"""References with one setting deliberately wrong. A check that such a reference passes would prove nothing."""

from pathlib import Path

from torch import Tensor

from tools.fixtures.references import Reference, SsruReference, TransformersReference
from tools.fixtures.ssru import END, Ssru


def _interleaved(positions: Tensor) -> Tensor:
    """Sines and cosines in turns, as in the Transformer paper, where Marian has all the sines first."""
    return positions.unflatten(1, (2, -1)).transpose(1, 2).flatten(1)


class _InterleavedPositions(Ssru):
    def positions(self, length: int) -> Tensor:
        return _interleaved(super().positions(length))


class _EndTokenFirst(Ssru):
    def first_input(self) -> Tensor:
        return self.weights[self.shape.embedding("decoder")][END] * self.shape.width**0.5


class _SwappedGate(Ssru):
    def gate(self, x: Tensor) -> Tensor:
        return 1 - super().gate(x)


def wrong_ssru_references(folder: Path) -> dict[str, Reference]:
    networks = {"positions": _InterleavedPositions, "first token": _EndTokenFirst, "gate": _SwappedGate}
    return {setting: SsruReference(folder, network) for setting, network in networks.items()}


def wrong_marian_references(folder: Path, source_language: str, target_language: str) -> dict[str, Reference]:
    positions, first_token = (TransformersReference(folder, source_language, target_language) for _ in range(2))
    for stack in (positions.model.get_encoder(), positions.model.get_decoder()):
        stack.embed_positions.weight.copy_(_interleaved(stack.embed_positions.weight))
    first_token.model.config.decoder_start_token_id = first_token.model.config.eos_token_id
    return {"positions": positions, "first token": first_token}
