"""The trained Marian and SSRU fixtures, and the generated full-size models, against float32 and other engines."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.fixtures.corpus import Pair, bcontrast
from tools.fixtures.generated import TIERS
from tools.fixtures.references import Reference, SsruReference, TransformersReference
from tools.verify.agreement import agreement
from tools.verify.engines import ROOT, Sotto, bergamot_targets, translate_with_fxtranslate
from tools.verify.mistakes import wrong_marian_references, wrong_ssru_references
from tools.verify.report import CHRF_TOLERANCE, Check, check_ids, chrf

FIXTURES = ROOT / "tests/fixtures"
MESSAGES = 500  # The bars on chrF and agreement apply to the first this many.
LONGEST = 128  # Tokens. Bergamot cuts a longer message into parts, and so would answer another question.
TRAINED_CHRF = 30  # Below this, a model is too near random to show errors in search.
AGREEMENT = 97.0  # Per cent of steps.


class Trial(NamedTuple):
    """One model on held-out messages, and what our engine made of them."""

    label: str
    texts: list[str]
    answers: list[str]
    sources: list[list[int]]  # From the reference's tokenizer.
    our_sources: list[list[int]]
    our_targets: list[list[int]]
    our_translations: list[str]


def check_marian(data: Path, limit: int | None) -> Iterator[Check]:
    folder = FIXTURES / "tiny-marian"
    reference = TransformersReference(folder, "en", "de")
    trial = _run(folder, "en", "de", reference, _messages(data, "en", reference, limit))
    yield check_ids(trial.label, trial.our_sources, trial.sources)
    yield from _check_chrf(trial, "float32 transformers", list(map(reference.decode, reference.greedy(trial.sources))))
    yield from _check_agreement(trial, reference, wrong_marian_references(folder, "en", "de"), AGREEMENT)


def check_ssru(data: Path, limit: int | None) -> Iterator[Check]:
    for source_language, target_language in [("en", "de"), ("de", "en")]:
        folder = FIXTURES / f"tiny-ssru-{source_language}-{target_language}"
        reference = SsruReference(folder)
        trial = _run(
            folder, source_language, target_language, reference, _messages(data, source_language, reference, limit)
        )
        yield check_ids(trial.label, trial.our_sources, trial.sources)
        yield from _check_chrf(trial, "fxtranslate", translate_with_fxtranslate(folder, trial.texts))
        yield from _check_against_bergamot(trial, folder, reference, AGREEMENT)


def check_generated(data: Path, generated: Path, limit: int | None) -> Iterator[Check]:
    for folder in (generated / tier for tier in TIERS):
        reference = SsruReference(folder)
        trial = _run(folder, "en", "de", reference, _messages(data, "en", reference, limit)[:MESSAGES])
        yield check_ids(trial.label, trial.our_sources, trial.sources)
        yield from _check_against_bergamot(trial, folder, reference, floor=0)


def _messages(data: Path, source_language: str, reference: Reference, limit: int | None) -> list[Pair]:
    pairs = bcontrast(data, "valid", source_language)
    return [pair for pair in pairs if len(reference.encode(pair.source)) <= LONGEST][:limit]


def _run(folder: Path, source_language: str, target_language: str, reference: Reference, pairs: list[Pair]) -> Trial:
    texts, answers = [pair.source for pair in pairs], [pair.target for pair in pairs]
    with tempfile.TemporaryDirectory() as models:
        sotto = Sotto(Path(models), source_language, target_language)
        sotto.add(folder)
        translations, targets = sotto.translate_raw(texts)
        sources = [reference.encode(text) for text in texts]
        return Trial(folder.name, texts, answers, sources, sotto.tokenize(texts), targets, translations)


def _check_chrf(trial: Trial, judge: str, translations: list[str]) -> Iterator[Check]:
    outputs = (translations, trial.our_translations)
    theirs, ours = (chrf(output[:MESSAGES], trial.answers[:MESSAGES]) for output in outputs)
    yield Check(trial.label, f"chrF, {judge}", f"{theirs:.2f}", f"at least {TRAINED_CHRF}", theirs >= TRAINED_CHRF)
    close = abs(ours - theirs) <= CHRF_TOLERANCE
    yield Check(trial.label, "chrF, ours with --raw", f"{ours:.2f}", f"within {CHRF_TOLERANCE} of that", close)
    # On so few messages, chance alone moves the difference by about 0.3. More of them tell chance from a fault.
    theirs, ours = (chrf(output, trial.answers) for output in outputs)
    yield Check(trial.label, f"ours less theirs, on all {len(trial.answers)}", f"{ours - theirs:+.2f}")


def _check_against_bergamot(trial: Trial, folder: Path, reference: Reference, floor: float) -> Iterator[Check]:
    sources = trial.sources[:MESSAGES]
    theirs = agreement(reference, sources, bergamot_targets(folder, sources))
    yield Check(trial.label, "agreement, Bergamot", f"{theirs:.2f}%")
    yield from _check_agreement(trial, reference, wrong_ssru_references(folder), max(floor, theirs))


def _check_agreement(trial: Trial, right: Reference, wrong: dict[str, Reference], bar: float) -> Iterator[Check]:
    sources, targets = trial.sources[:MESSAGES], trial.our_targets[:MESSAGES]
    share = agreement(right, sources, targets)
    yield Check(trial.label, "agreement, ours", f"{share:.2f}%", f"at least {bar:.2f}%", share >= bar)
    for setting, reference in wrong.items():
        share = agreement(reference, sources, targets)
        yield Check(trial.label, f"the same, with wrong {setting}", f"{share:.2f}%", f"under {bar:.2f}%", share < bar)
