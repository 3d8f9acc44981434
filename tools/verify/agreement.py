"""Next-token agreement. Whole outputs drift apart after one near tie, so engines are compared step by step."""

from tools.fixtures.references import Reference
from tools.fixtures.training import Example


def agreement(reference: Reference, sources: list[list[int]], targets: list[list[int]]) -> float:
    """The percentage of steps in an engine's own greedy output at which the reference would choose the same."""
    agreed = 0
    for source, target in zip(sources, targets, strict=True):
        logits = reference.logits(Example(source, target))
        # Bergamot rounds its shortlist up to a multiple of eight, so the chosen token may be no candidate.
        best = logits[:, reference.candidates(source)].amax(dim=1)
        agreed += int((logits[range(len(target)), target] >= best).sum())
    return 100 * agreed / sum(map(len, targets))
