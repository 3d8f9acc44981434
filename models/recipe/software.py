"""People's translations of GNOME's help and Chromium's interface, from Debian's packages."""

import re
import struct
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from recipe.pairs import Chat, single

PLAIN = re.compile(r"[A-ZÄÖÜ][\w ,.:;!?'\"„“”()%/-]{2,400}")
MALLARD_TEXTS = {f"{{http://projectmallard.org/1.0/}}{name}" for name in ("p", "title", "desc")}


def help_texts(page: Path) -> list[str]:
    elements = ElementTree.parse(page).iter()
    return [" ".join("".join(element.itertext()).split()) for element in elements if element.tag in MALLARD_TEXTS]


def help_pairs(packages: Path) -> Iterator[tuple[str, str]]:
    """A translated page has the elements of its original."""
    for page in sorted(packages.glob("usr/share/help/de/gnome-help/*.page")):
        de, en = help_texts(page), help_texts(page.parents[2] / "C/gnome-help" / page.name)
        if len(de) == len(en):
            yield from zip(de, en, strict=True)


def interface_texts(packages: Path, locale: str) -> dict[int, str]:
    """By id. A .pak file of version 5 has a header of 12 bytes, and then each text's id and offset."""
    data = (packages / f"usr/lib/chromium/locales/{locale}.pak").read_bytes()
    (count,) = struct.unpack_from("<H", data, 8)
    entries = struct.iter_unpack("<HI", data[12 : 12 + 6 * (count + 1)])
    return {name: data[start:end].decode(errors="replace") for (name, start), (_, end) in pairwise(entries)}


def usable(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    spaced = ((de.replace("\xa0", " "), en.replace("\u2019", "'")) for de, en in pairs)
    return [pair for pair in dict.fromkeys(spaced) if pair[0] != pair[1] and all(map(PLAIN.fullmatch, pair))]


def translations(packages: Path) -> list[Chat]:
    """GNOME says "Sie". Chromium says "du", and "Sie" to administrators."""
    de, en = interface_texts(packages, "de"), interface_texts(packages, "en-US")
    interface = usable((text, en[name]) for name, text in de.items() if name in en)
    return [
        *(single(*pair, formality="formal") for pair in usable(help_pairs(packages))),
        *(single(*pair, formality="formal" if " Sie " in pair[0] else "informal") for pair in interface),
    ]
