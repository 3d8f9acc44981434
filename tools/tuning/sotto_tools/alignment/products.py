"""Pairs the products of two catalogues: by name, by id where the names bear the ids out, and then by description."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from sotto_tools.alignment.candidates import Embed, Item
from sotto_tools.alignment.matching import LONGEST, match

LEAST_CONFIRMED_IDS = 5
LEAST_CONFIRMED_SHARE = 0.9


class Product(NamedTuple):
    id: str
    name: str
    description: str
    category: str


class Pair(NamedTuple):
    source: str
    target: str
    category: str  # The source's.
    description: str = ""  # Of a name: the start of the source's.


class Catalogue(NamedTuple):
    products: Sequence[Product]
    drafts: Mapping[str, str]  # Machine translations of the names, if there are any.


Groups = tuple[list[Product], list[Product]]  # Of either side, those that share a text and its translation.


def group(products: Iterable[Product], key: Callable[[Product], str]) -> dict[str, list[Product]]:
    groups = defaultdict(list)
    for product in products:
        groups[key(product)].append(product)
    return {text: members for text, members in groups.items() if text}


def match_by(text_of: Callable[[Product], str], catalogues: Iterable[Catalogue], embed: Embed) -> list[Groups]:
    groups, items = [], []
    for products, drafts in catalogues:
        by_text = group(products, text_of)
        groups.append(list(by_text.values()))
        items.append([Item(text, levels_of(members), drafts.get(text, "")) for text, members in by_text.items()])
    return [(groups[0][i], groups[1][j]) for i, j in match(items[0], items[1], embed)]


def levels_of(products: Iterable[Product]) -> list[str]:
    return sorted({level for product in products for level in product.category.split(" > ") if level})


def with_ids(named: list[Groups], source: Catalogue, target: Catalogue) -> list[Groups]:
    """Two shops may number different products alike, so ids count only if nearly all pairs of names agree with them."""

    def id_of(product: Product) -> str:
        return "" if product.id.startswith("line ") else product.id  # The reader's stand-in for a missing id.

    sources, targets = group(source.products, id_of), group(target.products, id_of)
    shared = {key for key in sources.keys() & targets.keys() if len(sources[key]) == len(targets[key]) == 1}
    ids = [[{product.id for product in side} & shared for side in groups] for groups in named]
    agreeing = Counter(bool(left & right) for left, right in ids if left or right)
    if agreeing[True] < max(LEAST_CONFIRMED_IDS, LEAST_CONFIRMED_SHARE * agreeing.total()):
        return named
    others = [groups for groups, sides in zip(named, ids, strict=True) if not any(sides)]
    return [(members, targets[key]) for key, members in sources.items() if key in shared] + others


def pair_products(source: Catalogue, target: Catalogue, embed: Embed) -> tuple[list[Pair], list[Pair]]:
    """Pairs of names, and pairs of descriptions."""
    named = with_ids(match_by(lambda product: product.name, (source, target), embed), source, target)
    names = [
        Pair(left.name, right.name, left.category, left.description[:LONGEST])
        for (left, *_), (right, *_) in named
        # A name may be the same in both languages. If the description is too, nobody has translated the product.
        if left.name and right.name and not (left.name == right.name and left.description == right.description != "")
    ]
    # Where products share a name and differ in their descriptions, the name does not say which is which.
    described = [groups for groups in named if all(has_one_description(side) for side in groups)]
    rest = []
    for side, catalogue in enumerate((source, target)):
        done = {groups[side][0].description for groups in described}
        rest.append(Catalogue([product for product in catalogue.products if product.description not in done], {}))
    described += match_by(lambda product: product.description, rest, embed)
    return names, [Pair(left.description, right.description, left.category) for (left, *_), (right, *_) in described]


def has_one_description(products: Sequence[Product]) -> bool:
    return all(product.description == products[0].description != "" for product in products)
