"""Tags the words of a translation that depend on earlier turns, after MuDA (Fernandes et al., 2023).

MuDA runs a parser, a neural aligner and a coreference model. Here word lists stand in for them, one file a language.
"""

import functools
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import resources

import stopwordsiso

from sotto_tools.engine import Row
from sotto_tools.evaluation.alignment import align
from sotto_tools.evaluation.messages import earlier, language_of
from sotto_tools.selection import words_of

PHENOMENA = ("formality", "pronouns", "lexical_cohesion", "verb_form")
LEAST_REPEATS = 3
FILLERS = {"um", "uh", "ok", "okay", "yes", "no"}
# The library's English list is ten times as long, and has a shop's own words, such as "order", "number" and "problem".
ENGLISH_FUNCTION_WORDS = """a about after again all already also am an and any anything are as at be because been
before being but by can cannot could d did didn do does doesn doing don down else for from get got had has have he
hello her here hi him his how i if in into is isn it its just let ll m may me might more most much must my not now of
off on once one only or other our out over please re s she should so some still such t than thank thanks that the
their them then there these they this those through to too up us ve very was we were what when where which while who
why will with would you your"""
# Codes and placeholders are copied, and show no choice of words.
CODE = re.compile(r"\b[A-Z]{2,}\b")

SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n")
NOUN_PHRASE = re.compile(r"(?i)\b(?:the|an?|my|your|our|his|her|their)\s+\w")
# As in "it is possible to" and "it seems".
EMPTY_IT = re.compile(
    r"(?i)it(?:(?:['\u2019]s| is| was| \w+ be)(?: (?!\w+ed\b)\w+){1,3} (?:to|that)\b| (?:seems|appears|looks like)\b)"
)

Tags = Counter[tuple[str, str]]  # A phenomenon and a word.
Rules = dict[str, dict[str, re.Pattern[str]]]  # For each phenomenon, the pattern of each class of words.


@functools.cache
def all_rules() -> dict[str, Rules]:
    return {
        file.name.removesuffix(".toml"): {
            phenomenon: {name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for name, words in classes.items()}
            for phenomenon, classes in tomllib.loads(file.read_text(encoding="utf-8")).items()
        }
        for file in (resources.files(__package__) / "languages").iterdir()
    }


def patterns(language: str, phenomenon: str) -> dict[str, re.Pattern[str]]:
    return all_rules().get(language, {}).get(phenomenon, {})


@functools.cache
def function_words(language: str) -> set[str]:
    words = ENGLISH_FUNCTION_WORDS.split() if language == "en" else stopwordsiso.stopwords(language)
    return {word.casefold() for word in words} | FILLERS


def content_words(text: str, language: str) -> list[str]:
    return [word for word in words_of(CODE.sub(" ", text)) if word not in function_words(language)]


def listed_words(text: str, language: str) -> Iterator[tuple[str, str, str]]:
    """The phenomenon, the class and the word, for each form of address and each verb in a listed tense."""
    for phenomenon in ("formality", "verb_form"):
        for name, pattern in patterns(language, phenomenon).items():
            yield from ((phenomenon, name, word.casefold()) for word in pattern.findall(text))


def reaching_back(source: str, pronoun: str, is_first_turn: bool) -> Iterator[float]:
    """Where, from 0 to 1, an English pronoun stands with nothing before it in its sentence that it could mean."""
    start = 0
    for number, sentence in enumerate(SENTENCE_BREAK.split(source)):
        start = source.index(sentence, start)
        noun = NOUN_PHRASE.search(sentence)
        for found in re.finditer(rf"(?i)\b{pronoun}\b", sentence[: noun.start()] if noun else sentence):
            if (number or not is_first_turn) and not EMPTY_IT.match(sentence, found.start()):
                yield (start + found.start()) / len(source)
        start += len(sentence)


def pronouns(source: str, text: str, language: str, is_first_turn: bool) -> Iterator[str]:
    """For each English pronoun that reaches back, the listed one that stands nearest to its place in `text`."""
    for english, pattern in patterns(language, "pronouns").items():
        free = {found.start() / len(text): found[0].casefold() for found in pattern.finditer(text)}
        for place in reaching_back(source, english, is_first_turn):
            if free:
                yield free.pop(min((abs(other - place), other) for other in free)[1])


def tag_words(rows: Sequence[Row], texts: Sequence[str]) -> list[Tags]:
    """For each of `texts`, which translate `rows`. A reader has seen both the translations and what they typed."""
    languages = [(language_of(row.get("source_lang", "")), language_of(row.get("target_lang", ""))) for row in rows]
    sources = [row.get("source", "") for row in rows]
    messages = list(zip(sources, texts, languages, strict=True))
    links = align([(content_words(source, a), content_words(text, b)) for source, text, (a, b) in messages])
    classes: set[tuple[str, str]] = set()
    pairs: Counter[frozenset[str]] = Counter()  # Unordered, so that the other side's turns count.
    tagged = []
    for index, (source, text, (typed_in, read_in)) in enumerate(messages):
        if is_first_turn := not earlier(rows, index, 1):
            classes, pairs = set(), Counter()
        tags: Tags = Counter()
        for phenomenon, name, word in listed_words(text, read_in):
            tags[phenomenon, word] += (read_in, name) in classes
            classes.add((read_in, name))
        classes.update((typed_in, name) for _, name, _ in listed_words(source, typed_in))
        if typed_in == "en":
            tags.update(("pronouns", word) for word in pronouns(source, text, read_in, is_first_turn))
        tags.update(("lexical_cohesion", link[1]) for link in links[index] if pairs[frozenset(link)] >= LEAST_REPEATS)
        pairs.update(map(frozenset, links[index]))
        tagged.append(+tags)
    return tagged
