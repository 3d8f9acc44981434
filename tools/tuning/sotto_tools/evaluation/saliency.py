"""Which earlier words changed which words of a translation.

As in PeCoRe (Sarti et al., 2024), it first finds the output words whose probability the context changes most, and then
attributes each to the context. PeCoRe does that by gradients. The engine has none, so each earlier word is left out in
turn, and the same translation is scored again.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.evaluation.likelihood import can_score
from sotto_tools.evaluation.messages import alone, earlier, in_context
from sotto_tools.evaluation.significance import Json
from sotto_tools.evaluation.systems import Setting

LEAST_EFFECT = 0.05  # Nats.
MOST_TARGETS = 3
MOST_CUES = 3  # For each target.
MOST_WORDS = 200  # That are left out, the latest turns' first.
CHOSEN_FOR_USER = 3


def find_message(rows: Sequence[Row], text: str) -> int:
    """The index of the message with this number, or else of the first that holds this text and has a context."""
    if text.isdecimal() and 1 <= int(text) <= len(rows):
        return int(text) - 1
    for index, row in enumerate(rows):
        if text.casefold() in row.get("source", "").casefold() and (earlier(rows, index) or "category" in row):
            return index
    raise ToolError(f'--saliency: No message with a context holds "{text}", nor is it a number from 1 to {len(rows)}')


def most_helped(likelihood: Json) -> list[int]:
    helped = [found for found in likelihood["messages"] if found["chrf_gain"] > 0]
    return [found["message"] - 1 for found in sorted(helped, key=lambda found: -found["p_cxmi"])[:CHOSEN_FOR_USER]]


def by_word(scored: Sequence[Row]) -> tuple[list[str], NDArray[np.float64]]:
    """The words of the translation that all of `scored` have, and their log-probabilities: (row, word)."""
    pieces = [text for text, _ in scored[0]["pieces"][:-1]]
    starts = [place for place, text in enumerate(pieces) if place == 0 or text.startswith(" ")]
    values = np.array([[value for _, value in row["pieces"][:-1]] for row in scored])
    words = ["".join(pieces[start:end]).strip() for start, end in zip(starts, [*starts[1:], None], strict=False)]
    # The pieces lack any letter that the vocabulary lacks.
    written = scored[0]["translation"].split()
    return written if len(written) == len(words) else words, np.add.reduceat(values, starts, axis=1)


class Trial:
    """One message. Its context has parts: first the category, then each turn."""

    def __init__(self, rows: Sequence[Row], index: int, translations: Sequence[str]) -> None:
        self.index, self.translation = index, translations[index]
        self.row = in_context(rows, translations, index)
        self.parts = [self.row.get("category", "").split(), *(turn["text"].split() for turn in self.row["turns"])]
        self.speakers = [rows[i].get("sender") or rows[i]["source_lang"] for i in [*earlier(rows, index), index]]

    def leaving_out(self, part: int, start: int, end: int) -> Row:
        text = " ".join(self.parts[part][:start] + self.parts[part][end:])
        turns = [turn | {"text": text} if number == part else turn for number, turn in enumerate(self.row["turns"], 1)]
        return self.row | ({"turns": turns} if part else {"category": text})

    def without_parts(self) -> list[Row]:
        """The whole context, none of it, and then all but each part."""
        return [self.row, alone(self.row), *(self.leaving_out(n, 0, len(words)) for n, words in enumerate(self.parts))]

    def places(self, part_scores: list[Row]) -> list[tuple[int, int]]:
        """The words to leave out. Most turns are outside the model's window, and theirs need no trial."""
        _, scores = by_word(part_scores)
        read = [part for part in [0, *range(len(self.parts) - 1, 0, -1)] if (scores[2 + part] != scores[0]).any()]
        return [(part, word) for part in read for word in range(len(self.parts[part]))][:MOST_WORDS]

    def without_words(self, part_scores: list[Row]) -> list[Row]:
        return [self.leaving_out(part, word, word + 1) for part, word in self.places(part_scores)]

    def result(self, part_scores: list[Row], word_scores: list[Row], without_context: str) -> Json:
        places = self.places(part_scores)
        output, scores = by_word(part_scores[:2] + word_scores)
        shifts, effects = scores[0] - scores[1], scores[0] - scores[2:]

        def cues(target: int) -> list[Json]:
            toward = effects[:, target] * np.sign(shifts[target])
            return [
                {"part": places[cue][0], "word": places[cue][1], "effect": float(effects[cue, target])}
                for cue in np.argsort(-toward)[:MOST_CUES]
                if toward[cue] >= LEAST_EFFECT
            ]

        return {
            "message": self.index + 1,
            "context": [
                {"speaker": speaker, "words": words, "read": (part, 0) in places}
                for part, (speaker, words) in enumerate(zip(["category", *self.speakers], self.parts, strict=False))
            ],
            "speaker": self.speakers[-1],
            "source": self.row["source"],
            "output": output,
            "without_context": without_context,
            "targets": [
                {"word": target, "shift": float(shifts[target]), "cues": cues(target)}
                for target in np.argsort(-np.abs(shifts))[:MOST_TARGETS].tolist()
                if abs(shifts[target]) >= LEAST_EFFECT
            ],
        }


def explain(rows: Sequence[Row], indices: Sequence[int], setting: Setting, translations: Sequence[str]) -> list[Json]:
    """Those of the messages `indices` whose context the model is shown, and which are short enough to score."""
    uses_context = setting.context_test()
    trials = [
        Trial(rows, index, translations)
        for index in indices
        if uses_context(rows[index])
        and translations[index].strip()
        and can_score(rows[index]["source"], translations[index])
    ]
    if not trials:
        return []

    def score(groups: list[list[Row]]) -> list[list[Row]]:
        """A group for each trial, in one run of the engine."""
        asked = [row | {"translation": t.translation} for t, group in zip(trials, groups, strict=True) for row in group]
        scored = iter(setting.score(asked, "--pieces"))
        return [list(islice(scored, len(group))) for group in groups]

    parts = score([trial.without_parts() for trial in trials])
    words = score(list(map(Trial.without_words, trials, parts)))
    bare = setting.translate([alone(trial.row) for trial in trials]).translations
    return list(map(Trial.result, trials, parts, words, bare))
