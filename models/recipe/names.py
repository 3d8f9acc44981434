"""Puts names that nobody has seen in the place of known ones, so that a model learns to copy a name."""

import random
import re
import string
from collections.abc import Sequence
from dataclasses import replace

from recipe.pairs import Chat, Line

# A word with a capital, inside an English sentence.
NAME = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]{2,}\b")
SHARE = 0.3  # Of the lines that have a name.


def made_up(words: Sequence[str], draw: random.Random) -> str:
    """Most are the start of one word and the end of another: it is a name like a word that gets translated."""
    kind = draw.random()
    if kind < 0.6:
        return (draw.choice(words)[: draw.randint(2, 5)] + draw.choice(words)[-draw.randint(2, 5) :]).title()
    if kind < 0.88:
        syllables = (draw.choice("bcdfghjklmnprstvwxyz") + draw.choice("aeiouy") for _ in range(draw.randint(2, 4)))
        return ("".join(syllables) + draw.choice(["", "", "n", "r", "s", "k"])).title()
    return "".join(draw.choices(string.ascii_uppercase, k=draw.randint(2, 5)))


def with_other_names(chat: Chat, words: Sequence[str], draw: random.Random) -> Chat:
    def renamed(line: Line) -> Line:
        names = [name for name in NAME.findall(line.en) if name in line.de]
        if not names or draw.random() >= SHARE:
            return line
        pattern, name = rf"\b{draw.choice(names)}\b", made_up(words, draw)
        (de, in_german), (en, in_english) = (re.subn(pattern, name, text) for text in (line.de, line.en))
        return Line(line.by_customer, de, en) if in_german == in_english else line

    return replace(chat, lines=list(map(renamed, chat.lines)))
