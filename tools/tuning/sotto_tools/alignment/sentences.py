"""Pairs the sentences of descriptions that belong to one product. Either may add, drop or move sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from sotto_tools.alignment.candidates import Embed, numbers_of
from sotto_tools.alignment.products import Pair
from sotto_tools.alignment.vectors import nearest
from sotto_tools.selection import words_of

# A full stop ends no sentence after one letter or digit, as in "z. B." and "3. Generation", or after a usual title.
FULL_STOP = r"(?<!(?<![\w.,])(?<!\d )\w)(?<!\b(?:Dr|Mr|Ms|Nr|No|St|ca|vs))\."
SENTENCE_END = re.compile(rf"(?:{FULL_STOP}|[!?…])[\"'“”»)]? +(?![ a-zäöü\d])|[\n\u3002\uff01\uff1f]")
LEAST_COSINE = 0.7
MOST_STRETCH = 1.5  # Beyond it, one side says more than the other.
DESCRIPTIONS_AT_ONCE = 500


def split_sentences(text: str) -> list[str]:
    """A wrong break costs only a pair, since a fragment finds no partner of its length."""
    starts = [0, *(end.end() for end in SENTENCE_END.finditer(text))]
    sentences = (text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [sentence for sentence in dict.fromkeys(sentences) if words_of(sentence)]


def could_translate(source: str, target: str, usual_ratio: float) -> bool:
    ratio = (len(target) + 10) / (len(source) * usual_ratio + 10)
    return source != target and max(ratio, 1 / ratio) <= MOST_STRETCH and numbers_of(source) == numbers_of(target)


def pair_sentences(descriptions: Sequence[Pair], embed: Embed) -> Iterator[Pair]:
    """Sentences that are each other's nearest, and near."""
    if not descriptions:
        return
    usual_ratio = sum(len(pair.target) for pair in descriptions) / sum(len(pair.source) for pair in descriptions)
    for start in range(0, len(descriptions), DESCRIPTIONS_AT_ONCE):
        part = [
            (sources, targets, pair.category)
            for pair in descriptions[start : start + DESCRIPTIONS_AT_ONCE]
            if (sources := split_sentences(pair.source)) and (targets := split_sentences(pair.target))
        ]
        texts = list(dict.fromkeys(text for sources, targets, _ in part for text in chain(sources, targets)))
        vectors, row_of = embed(texts), {text: row for row, text in enumerate(texts)}
        for sources, targets, category in part:
            left, right = (vectors[[row_of[text] for text in side]] for side in (sources, targets))
            back = nearest(right, left, 1)[:, 0]
            for i, j in enumerate(nearest(left, right, 1)[:, 0]):
                is_near = back[j] == i and left[i] @ right[j] >= LEAST_COSINE
                if is_near and could_translate(sources[i], targets[j], usual_ratio):
                    yield Pair(sources[i], targets[j], category)
