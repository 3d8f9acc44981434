"""The English text that is back-translated."""

import re
from collections import Counter
from pathlib import Path

from sotto_tools.selection import words_of

SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.?!]) +(?=[A-Z])")
SENTENCE = re.compile(r"\"?[A-Z][A-Za-z0-9 ,.:;!?'\"()$%&>-]+[.?!]\"?")
SUBJECTS = re.compile(r"(?i)(i|you|he|she|it|we|they|the|this|these|my|his|her|our|your|their|there|please|don't) ")


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def dialogue_sentences(data: Path) -> list[str]:
    """Well-formed sentences of the Schema-Guided Dialogues. Those full of names would only teach copying."""
    sentences = [part for line in lines_of(data / "monolingual/sgd.en.txt") for part in SENTENCE_END.split(line)]
    return [
        sentence
        for sentence in sentences
        if re.fullmatch(r"[A-Z].{1,140}[.?!]", sentence) and len(re.findall(r" (?!I\b)[A-Z]", sentence)) <= 2
    ]


def support_sentences(data: Path, known: set[str]) -> list[str]:
    """Bitext's sentences without those that have a typing error, which a model must not learn to write."""
    lines = lines_of(data / "monolingual/bitext-support.en.txt")
    return [re.sub(r"\bi\b", "I", line) for line in lines if "{" not in line and set(words_of(line)) <= known - {"u"}]


def dictionary_sentences(packages: Path) -> list[str]:
    """WordNet's examples of use, without those that have a word which is rare even in a dictionary."""
    files = sorted(packages.glob("usr/share/wordnet/data.*"))
    glosses = [line.partition("| ")[2] for path in files for line in lines_of(path)]
    counts = Counter(word for gloss in glosses for word in words_of(gloss))
    examples = [example for gloss in glosses for example in re.findall(r'"([A-Za-z][\w ,\'?!-]{14,120})"', gloss)]
    common = [example for example in examples if min(counts[word] for word in words_of(example)) >= 5]
    return [
        example[0].upper() + example[1:] + ("." if SUBJECTS.match(example) and example[-1] not in "?!" else "")
        for example in common
    ]


def is_well_formed(sentence: str) -> bool:
    words = sentence.lower().split()
    is_closed = sentence.count('"') % 2 == 0 and sentence.count("(") == sentence.count(")")
    return bool(SENTENCE.fullmatch(sentence)) and is_closed and len(set(words)) > 0.7 * len(words)


def speech_sentences(packages: Path) -> list[str]:
    """Of the last 45 State of the Union addresses. They are long, as no other sentence here is."""
    texts = (" ".join(lines_of(path)) for path in sorted(packages.glob("package/data/*.txt"))[-45:])
    sentences = (part.strip() for text in texts for part in SENTENCE_END.split(text.replace("\u2019", "'")))
    return [sentence for sentence in sentences if is_well_formed(sentence) and 50 < len(sentence) < 220]


def short_questions(data: Path) -> list[str]:
    return [sentence for sentence in dialogue_sentences(data) if re.fullmatch(r"(Wh|How)\S*( \S+){2,4}\?", sentence)]
