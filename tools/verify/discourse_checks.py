"""Whether the default settings follow the conversation: the form of address, pronouns, terms and product words."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import regex
from sotto_tools.engine import Row
from sotto_tools.evaluation.contrastive import judge_translations

from tools.fixtures.corpus import read_rows
from tools.verify.engines import ROOT, translate
from tools.verify.report import Check, chrf

LEAST_RIGHT = {"register": 0.9, "pronoun": 0.75, "term": 0.75, "product": 0.7}
HELD_OUT = 100
# Apart from the engine's own patterns, which would agree with it.
FORMS = {
    "de": {"formal": r"\bIhnen\b|\bIhr\w*\b|\bSie\b", "informal": r"(?i)\b(du|dich|dir|dein\w*|euch|eure?\w?)\b"},
    "fr": {"formal": r"(?i)\b(vous|votre|vos|veuillez)\b", "informal": r"(?i)\b(tu|toi|te|ton|ta|tes)\b|\bt['\u2019]"},
}
OTHER = {"formal": "informal", "informal": "formal"}


def hard_turns(models: Path, *options: str) -> dict[str, list[bool]]:
    """For each kind of turn that needs context, whether each came out right."""
    rows = translate(models, read_rows(ROOT / "tests/fixtures/hard/context.jsonl"), *options)
    right = defaultdict(list)
    for index, verdict in judge_translations(rows, [row["translation"] for row in rows]).items():
        right[rows[index]["kind"]].append(verdict)
    return right


def check_hard_turns(models: Path) -> Iterator[Check]:
    for kind, each in hard_turns(models).items():
        bar = LEAST_RIGHT[kind]
        yield Check("starter", kind, f"{sum(each)} of {len(each)}", f"at least {bar:.0%}", sum(each) >= bar * len(each))


def has_marker(row: Row, form: str) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(marker)}(?!\w)", row["translation"]) for marker in row[f"{form}_markers"])


def check_address(data: Path, models: Path, language: str, bar: float) -> Iterator[Check]:
    rows = read_rows(data / f"discourse/cocoa-mt/en-{language}.train.jsonl")[-HELD_OUT:]
    unasked = translate(models, rows, "--quality=fast")
    for form, other in OTHER.items():
        label = f"CoCoA-MT {language} {form}"
        output = translate(models, rows, "--formality", form)
        # CoCoA-MT's own measure leaves out the translations that have a marked phrase of neither reference, or of both.
        marked = [has_marker(row, form) for row in output if has_marker(row, form) != has_marker(row, other)]
        met = sum(marked) >= bar * len(marked)
        yield Check(label, "by its marked phrases", f"{sum(marked)} of {len(marked)}", f"at least {bar:.0%}", met)
        found = [
            {name for name, words in FORMS[language].items() if re.search(words, row["translation"])} for row in output
        ]
        yield Check(
            label,
            "by pronouns: only this form / the other",
            f"{found.count({form})} / {sum(other in one for one in found)}",
        )
        references = [row[form] for row in rows]
        asked, plain = (chrf([row["translation"] for row in each], references) for each in (output, unasked))
        yield Check(label, "chrF", f"{asked:.2f}", f"at least {plain:.2f}", asked >= plain)


def check_address_rules(data: Path) -> Iterator[Check]:
    """On the references in which CoCoA-MT marks a form of address."""
    for language in ("de", "fr", "nl", "es", "it", "pt"):
        rules = json.loads((ROOT / f"core/text/languages/{language}.json").read_text(encoding="utf-8"))
        rows = read_rows(data / f"discourse/cocoa-mt/en-{language}.train.jsonl")
        for form, other in OTHER.items():
            texts = [row[form] for row in rows if row[f"{form}_markers"]]
            own = [form, "maybe_formal"] if form == "formal" and "maybe_formal" in rules else [form]
            found, mistaken = (
                sum(any(regex.search(rules[key], text, regex.VERBOSE) for key in keys) for text in texts) / len(texts)
                for keys in (own, [other])
            )
            yield Check(
                f"rules of {language}", f"{form}: found / the other form found", f"{found:.1%} / {mistaken:.1%}"
            )


def check_anaphora(data: Path, published: Path) -> Iterator[Check]:
    rows = [
        row
        | {
            "turns": [{"language": "en", "text": row["source_context"], "translation": row["target_context"]}],
            # Sorted, so that their order tells nothing.
            "candidates": sorted([row["reference"], row["incorrect"]]),
        }
        for row in read_rows(data / "discourse/discevalmt/en-fr.anaphora.valid.jsonl")
    ]
    for options, bar in (((), 0.7), (("--no-context",), None)):
        right = sum(row["translation"] == row["reference"] for row in translate(published, rows, *options))
        verdict = (f"at least {bar:.0%}", right >= bar * len(rows)) if bar else ()
        yield Check("DiscEvalMT anaphora", " ".join(["t5-small", *options]), f"{right} of {len(rows)}", *verdict)


def check_discourse(data: Path, starter: Path, published: Path) -> Iterator[Check]:
    yield from check_hard_turns(starter)
    yield from check_address(data, starter, "de", 0.95)
    yield from check_address(data, published, "fr", 0.9)
    yield from check_address_rules(data)
    yield from check_anaphora(data, published)
