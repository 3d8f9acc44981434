"""Turns what `sotto translate --explain` says into pools, in which each candidate has its worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import earlier, language_of
from sotto_tools.evaluation.metrics import chrf
from sotto_tools.evaluation.tagging import function_words, patterns
from sotto_tools.selection import words_of

# A word that the conversation decides costs this many characters if it is missing, and as many if it is wrong.
DISCOURSE_WORD = 5


@dataclass(frozen=True)
class Pool:
    """Of one sentence, without the candidates that were refused."""

    features: list[dict[str, float]]
    is_final: list[bool]
    # Roughly the reference's characters that it gets right, so sentences count as they do in corpus chrF.
    gains: list[float]


def message_chrf(row: Row, texts: Sequence[str]) -> list[float]:
    return [float(score) for score in chrf.each(chrf.counts([row], [[text] for text in texts]))[:, 0]]


def discourse_words(text: str, language: str, typed: set[str]) -> set[str]:
    """Its pronouns, and the words that it repeats from what was `typed` earlier."""
    pronouns = {word.lower() for pattern in patterns(language, "pronouns").values() for word in pattern.findall(text)}
    return pronouns | (set(words_of(text)) & typed) - function_words(language)


def pools_of(rows: Sequence[Row]) -> Iterator[Pool]:
    """In a message of several sentences, a candidate is judged beside what was chosen for the others."""
    for index, row in enumerate(rows):
        language = language_of(row["target_lang"])
        turns = [rows[turn] for turn in earlier(rows, index) if language_of(rows[turn]["source_lang"]) == language]
        typed = {word for turn in turns for word in words_of(turn["source"])}
        wanted = discourse_words(row.get("reference", ""), language, typed)
        for sentence in row["explanation"] if "reference" in row else []:
            candidates = [one for one in sentence["candidates"] if one["round"] != "refused"]
            if len(candidates) < 2:
                continue
            texts = [row["translation"].replace(candidates[0]["text"], one["text"], 1) for one in candidates]
            gains = [
                score / 100 * len(row["reference"])
                - DISCOURSE_WORD * len(wanted ^ discourse_words(text, language, typed))
                for text, score in zip(texts, message_chrf(row, texts), strict=True)
            ]
            yield Pool([one["features"] for one in candidates], [one["round"] == "final" for one in candidates], gains)
