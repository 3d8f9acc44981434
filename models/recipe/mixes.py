"""What the first two runs train on."""

import random
from collections.abc import Sequence
from pathlib import Path

from sotto_tools.engine import Row
from sotto_tools.selection import choose_for_words

from recipe import public, written
from recipe.drills import WHOLE_CONTEXT, Drills
from recipe.noise import typed_in_a_hurry
from recipe.pairs import Chat
from recipe.senses import sense_chats

# Of each written file, in the first run. The second has all.
FIRST_LINES = 2400


def into(target: str, chats: Sequence[Chat], times: float, draw: random.Random) -> list[Row]:
    """Each line `times` times on average, with other slips of the hand each time."""
    chosen = [*chats] * int(times) + draw.sample(chats, round(len(chats) * (times % 1)))
    return [
        typed_in_a_hurry(row, draw) for chat in chosen for row in written.in_one_form(chat, draw).each_line_into(target)
    ]


def for_their_words(chats: Sequence[Chat], count: int) -> list[Chat]:
    return [chats[index] for index in choose_for_words([chat.lines[0].de for chat in chats], count)]


def on_a_german_page(row: Row, german: dict[str, str]) -> Row:
    """A page names its category in the shopper's language."""
    levels = [german[level] for level in row.get("category", "").split(" > ") if level in german]
    return row | {"category": " > ".join(levels)} if len(levels) > 1 else row


def with_less_context(row: Row, draw: random.Random) -> Row:
    """Context doubles an input, and English has no genders or forms of address to take from it."""
    if "window" in row:
        return row
    if row["target_lang"] == "en" and draw.random() < 0.5:
        return row | {"window": 0, "category": None}
    return row | {"category": None} if draw.random() < 0.5 else row


def judges(data: Path) -> list[Row]:
    """Conversations that no run trains on."""
    draw = random.Random(0)
    chats = public.bcontrast(data)[1][:10] + written.conversations(written.SHOPS, FIRST_LINES)[1]
    return [row for chat in chats for row in written.in_one_form(chat, draw).rows("de")]


def words(data: Path, work: Path) -> list[Row]:
    """The first run is mostly into English, which t5-small never learned, and is chosen for its words."""
    draw = random.Random(1)
    dialogues = public.bcontrast(data)[0]
    chats = written.conversations(written.SHOPS, FIRST_LINES)[0]
    sizes = {"dialogues": 11_000, "dictionary": 10_000, "support": 1000}
    made = [
        chat
        for name, size in sizes.items()
        for chat in for_their_words(public.back_translated(work / f"{name}.jsonl"), size)
    ]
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


def conversation(data: Path, work: Path) -> list[Row]:
    """The second run is mostly into German, where context matters, and has all written conversations."""
    draw = random.Random(2)
    dialogues = public.bcontrast(data)[0]
    chats = written.conversations(written.SHOPS)[0]
    seen = {chat.lines[0] for chat in written.conversations(written.SHOPS, FIRST_LINES)[0]}
    known, new = ([chat for chat in chats if (chat.lines[0] in seen) == is_seen] for is_seen in (True, False))
    products = [
        Chat(chat.lines, chat.category, WHOLE_CONTEXT) for chat in chats if chat.category and len(chat.lines) <= 4
    ]
    made = public.back_translated(work / "dictionary.jsonl")
    drills = Drills(draw, [""])
    nouns = [drills.noun(kind, noun) for kind, synonyms in drills.nouns for noun in synonyms]
    rows = [
        *into("en", new, 0.75, draw),
        *into("en", known, 0.3, draw),
        *into("en", dialogues, 0.45, draw),
        *into("en", made, 0.06, draw),
        *into("en", nouns, 0.6, draw),
        *into("de", new, 0.8, draw),
        *into("de", known, 0.7, draw),
        *into("de", dialogues, 1.1, draw),
        *into("de", made, 0.35, draw),
        *into("de", [chat for chat in chats if len(chat.lines) == 1 and len(chat.lines[0].en) > 90], 2, draw),
        *into("de", products, 0.4, draw),
        *into("de", public.cocoa(data), 1.5, draw),
        *into("de", public.categories(data), 0.15, draw),
        *(row for target in ("de", "en") for row in into(target, [drills.protected() for _ in range(400)], 1, draw)),
        *(row for _ in range(9000) for row in drills.pronoun()),
        *(row for _ in range(5000) for row in drills.term()),
        *(row for _ in range(800) for row in drills.glossary_term()),
        *into("de", list(sense_chats(drills, 7)), 1, draw),
    ]
    german = {chat.lines[0].en: chat.lines[0].de for chat in public.categories(data)}
    return [with_less_context(on_a_german_page(row, german) if draw.random() < 0.25 else row, draw) for row in rows]
