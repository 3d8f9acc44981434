"""Proposes terms: phrases that recur together in the paired names, and short names as they are."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sotto_tools.alignment.products import Pair
from sotto_tools.evaluation.tagging import function_words

# A term is letters, joined by spaces and hyphens. So it cannot start a formula, or be a list of synonyms.
RUN_OF_WORDS = re.compile(r"(?<![\w'\u2019-])[^\W\d_]+(?:[ -][^\W\d_]+)*(?![\w'\u2019-])")
MOST_WORDS = 3
LENGTHS = range(3, 61)  # Characters.
MARKS = {"dnt", "tbd", "todo"}  # A glossary reads these as no term.
LEAST_NAMES = 3
LEAST_DICE = 0.75


class Term(NamedTuple):
    source: str
    target: str
    names: int  # How many pairs of names have both.


def phrases_of(name: str, language: str) -> dict[str, str]:
    """Each as it is written, under its folded form."""
    phrases = {}
    for run in RUN_OF_WORDS.findall(name):
        words = run.split()
        for start in range(len(words)):
            for end in range(start + 1, min(start + MOST_WORDS, len(words)) + 1):
                phrase = " ".join(words[start:end])
                edges = {words[start].casefold(), words[end - 1].casefold()}
                if len(phrase) in LENGTHS and edges.isdisjoint(function_words(language)) and edges.isdisjoint(MARKS):
                    phrases[phrase.casefold()] = phrase
    return phrases


def recurring(sources: Sequence[dict[str, str]], targets: Sequence[dict[str, str]]) -> Iterator[Term]:
    """For each source phrase, the target phrase with the best Dice coefficient, and of those the longest."""
    places = defaultdict(list)
    for place, phrases in enumerate(sources):
        for phrase in phrases:
            places[phrase].append(place)
    spread = Counter(phrase for phrases in targets for phrase in phrases)
    for phrase, own in places.items():
        together = Counter(other for place in own for other in targets[place])
        rivals = [(2 * n / (len(own) + spread[other]), len(other), other) for other, n in together.items()]
        dice, _, other = max(rivals, default=(0, 0, ""))
        if dice >= LEAST_DICE and together[other] >= LEAST_NAMES:
            first = next(place for place in own if other in targets[place])
            yield Term(sources[first][phrase], targets[first][other], together[other])


def last_word(text: str) -> str:
    """Before any size or code."""
    return "".join(RUN_OF_WORDS.findall(text)[-1:]).rpartition(" ")[2].casefold()


def propose_terms(names: Sequence[Pair], source_language: str, target_language: str) -> list[Term]:
    """The best attested first. No phrase is in two terms, so the glossary holds both ways."""
    sources = [phrases_of(name.source, source_language) for name in names]
    targets = [phrases_of(name.target, target_language) for name in names]
    # What never ends a name is an adjective or a modifier, whose translation depends on its noun. Brands are neither.
    endings = {last_word(text) for name in names for text in (name.source, name.target)}
    nouns = [
        term
        for term in recurring(sources, targets)
        if term.source == term.target or {last_word(term.source), last_word(term.target)} <= endings
    ]
    whole = [
        Term(name.source, name.target, 1)
        for name, left, right in zip(names, sources, targets, strict=True)
        if name.source.casefold() in left and name.target.casefold() in right
    ]
    terms: list[Term] = []
    taken_sources: set[str] = set()
    taken_targets: set[str] = set()
    for term in sorted(nouns + whole, key=lambda term: (-term.names, -len(term.source))):
        if term.source.casefold() not in taken_sources and term.target.casefold() not in taken_targets:
            terms.append(term)
            taken_sources.add(term.source.casefold())
            taken_targets.add(term.target.casefold())
    return terms


def write_glossary(path: Path, terms: Sequence[Term], source_language: str, target_language: str) -> None:
    # Excel needs the byte order mark to open UTF-8.
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([source_language, target_language, "Notes"])
        writer.writerows([term.source, term.target, f"seen in {term.names}"] for term in terms)
