"""What each of the two runs trains on. German into English, which t5-small never learned, gets most of the steps."""

import random
from collections.abc import Sequence
from pathlib import Path

from sotto_tools.engine import Row
from sotto_tools.selection import choose_for_words

from recipe import public, written
from recipe.noise import typed_in_a_hurry
from recipe.pairs import Chat

# Of each written file, in the first run. The second has all.
FIRST_LINES = 2400


def into(target: str, chats: Sequence[Chat], times: float, draw: random.Random) -> list[Row]:
    """Each line `times` times on average, with other slips of the hand each time."""
    chosen = [*chats] * int(times) + draw.sample(chats, round(len(chats) * (times % 1)))
    return [typed_in_a_hurry(row, draw) for chat in chosen for row in written.in_one_form(chat, draw).each_line_into(target)]


def for_their_words(chats: Sequence[Chat], count: int) -> list[Chat]:
    return [chats[index] for index in choose_for_words([chat.lines[0].de for chat in chats], count)]


def judges(data: Path) -> list[Row]:
    """Conversations that neither run trains on."""
    draw = random.Random(0)
    chats = public.bcontrast(data)[1][:10] + written.conversations(FIRST_LINES)[1]
    return [row for chat in chats for row in written.in_one_form(chat, draw).rows("de")]


def words(data: Path, work: Path) -> list[Row]:
    """The first run learns to read German, from many words."""
    draw = random.Random(1)
    dialogues = public.bcontrast(data)[0]
    chats = written.conversations(FIRST_LINES)[0]
    sizes = {"dialogues": 11_000, "dictionary": 10_000, "support": 1000}
    made = [chat for name, size in sizes.items() for chat in for_their_words(public.back_translated(work / f"{name}.jsonl"), size)]
    names = public.categories(data)
    return [
        *into("en", made, 1, draw),
        *into("de", made, 0.1, draw),
        *into("en", chats, 1, draw),
        *into("de", chats, 0.4, draw),
        *into("en", dialogues, 0.9, draw),
        *into("de", dialogues, 0.35, draw),
        *into("en", [Chat(chat.lines) for chat in names], 0.3, draw),
        *into("de", names, 0.15, draw),
    ]
