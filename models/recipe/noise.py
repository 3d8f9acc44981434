"""Makes a source look typed in a hurry. Its reference stays correct."""

import random
import re

from sotto_tools.engine import Row

KEYBOARD = "qwertzuiop asdfghjkl yxcvbnm"
WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def with_typo(text: str, draw: random.Random) -> str:
    """Only inside a longer word that is not a name, so that the meaning is still plain."""
    places = [match.start() for match in re.finditer(r"(?<=[a-zäöü]{2})[a-z](?=[a-z]{2})", text)]
    if not places:
        return text
    at = draw.choice(places)
    letter, following = text[at], text[at + 1]
    neighbour = KEYBOARD[KEYBOARD.index(letter) + draw.choice((-1, 1)) if letter != "m" else -2].strip()
    return (
        text[:at]
        + draw.choice([following, following + letter, letter * 2 + following, neighbour + following])
        + text[at + 2 :]
    )


def typed_in_a_hurry(row: Row, draw: random.Random) -> Row:
    source, reference = row["source"], row.get("reference")
    if not reference:
        return row
    if draw.random() < 0.07:
        typed = with_typo(source, draw)
        # A word that both sides have is a name, which has to be copied as it is.
        source = source if (set(source.split()) - set(typed.split())) & set(reference.split()) else typed
    if draw.random() < 0.07:
        source = source.lower()
    if draw.random() < 0.12:
        source = re.sub(r"(?<=\D),", "", source)
    if draw.random() < 0.02:
        source = source.translate(WITHOUT_UMLAUTS)
    if draw.random() < 0.15 and source.endswith(".") and reference.endswith("."):
        source, reference = source[:-1], reference[:-1]
    return row | {"source": source, "reference": reference}
