"""Reads the model-written conversations. models/starter/README.md describes their format."""

import lzma
import random
import re
from collections.abc import Sequence
from pathlib import Path

from recipe.pairs import Chat, Line

FOLDER = Path(__file__).parent / "written"
FORMS = re.compile(r"\{([^{}/]*)/([^{}/]*)\}")
# Groups of files. The first two runs have only the first.
SHOPS = [f"chats-{topic}*" for topic in ("accounts", "customers", "devices", "digital", "orders", "products")]
SHOPS += ["sentences-*"]
SERVICES = ["chats-services*", "chats-support*"]
SENSES = ["senses-in-use*"]
INFORMAL_SHARE = 0.35
SPARED_EVERY = 50  # One conversation in so many is never trained on.


def lines_of(name: str) -> list[str]:
    return lzma.decompress((FOLDER / f"{name}.xz").read_bytes()).decode().splitlines()


def conversations(
    patterns: Sequence[str] = (*SHOPS, *SERVICES, *SENSES), most_lines: int | None = None
) -> tuple[list[Chat], list[Chat]]:
    """Those to train on and those that are spared, with both forms of address."""
    sides: tuple[list[Chat], list[Chat]] = ([], [])
    for path in sorted(path for pattern in patterns for path in FOLDER.glob(pattern)):
        chats: list[Chat] = []
        for text in lines_of(path.stem)[:most_lines]:
            if text.startswith("#") or path.name.startswith("sentences"):
                chats.append(Chat([], text[1:].strip() if text.startswith("#") else ""))
            if match := re.fullmatch(r"([ca]) ([^|]+) \| ([^|{}]+)", text):
                chats[-1].lines.append(Line(match[1] == "c", match[2], match[3]))
        for number, chat in enumerate(chats, 1):
            sides[number % SPARED_EVERY == 0].append(chat)
    return sides


def in_one_form(chat: Chat, draw: random.Random) -> Chat:
    """With "du" or with "Sie" throughout."""
    if not any(FORMS.search(line.de) for line in chat.lines):
        return chat
    is_informal = draw.random() < INFORMAL_SHARE
    lines = [
        Line(line.by_customer, FORMS.sub(r"\1" if is_informal else r"\2", line.de), line.en) for line in chat.lines
    ]
    fields = chat.fields | {"formality": "informal" if is_informal else "formal"}
    return Chat([line for line in lines if not set(line.de) & set("{}")], chat.category, fields)
