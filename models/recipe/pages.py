"""What a product's page says beside a message: its category, as various shops would name it, and its description."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sotto_tools.engine import Row

from recipe.pairs import Chat, single
from recipe.written import lines_of

LEVEL = " > "
SPARED_EVERY = 5  # One product in so many is never trained on.


@dataclass(frozen=True)
class Product:
    category: str
    name: dict[str, str]  # By language.
    description: dict[str, str]

    def chats(self) -> list[Chat]:
        """Its name, which has the description as context, and the description itself."""
        return [
            single(self.name["de"], self.name["en"], self.category, description=self.description["en"]),
            single(self.description["de"], self.description["en"], self.category),
        ]


def products() -> tuple[list[Product], list[Product]]:
    """The model-written ones to train on, and those that are spared. Those of one English name stay together."""
    sides: tuple[list[Product], list[Product]] = ([], [])
    numbers: dict[str, int] = {}
    for path, name, de_name, description, de_description in (line.split(" | ") for line in lines_of("products.txt")):
        product = Product(path, {"en": name, "de": de_name}, {"en": description, "de": de_description})
        sides[numbers.setdefault(name, len(numbers) + 1) % SPARED_EVERY == 0].append(product)
    return sides


def ancestors(path: str) -> list[str]:
    levels = path.split(LEVEL)
    return [LEVEL.join(levels[:depth]) for depth in range(len(levels), 0, -1)]


class Pages:
    def __init__(self, categories: Sequence[Chat], draw: random.Random) -> None:
        self.draw = draw
        self.german = {chat.lines[0].en: chat.lines[0].de for chat in categories}
        self.paths = [chat.category + LEVEL + chat.lines[0].en for chat in categories if chat.category]
        self.below = defaultdict(list)
        for path in self.paths:
            for ancestor in ancestors(path)[1:-1]:
                self.below[ancestor].append(path)
        self.products = defaultdict(list)
        for product in products()[0]:
            for ancestor in ancestors(product.category)[:-1]:
                self.products[ancestor].append(product)

    def category(self, path: str) -> str:
        """Deeper, shallower or in German. A page with no path shows the product's name, which is like a last level."""
        luck = self.draw.random()
        if luck < 0.25 and path in self.below:
            path = self.draw.choice(self.below[path])
        levels = path.split(LEVEL)
        if luck > 0.8:
            levels = levels[: max(len(levels) - 1, 2)]
        elif self.draw.random() < 0.2:
            levels = levels[-self.draw.randint(1, 2) :]
        german = [self.german[level] for level in levels if level in self.german]
        return LEVEL.join(german if len(german) >= max(len(levels) - 1, 1) and self.draw.random() < 0.2 else levels)

    def around(self, chat: Chat) -> tuple[Chat, Row]:
        """The chat on some page of its category, and the fields that the page adds to each of its rows."""
        if not chat.category:
            return chat, {}
        fields = {}
        near = [self.products[path] for path in ancestors(chat.category)[:2] if path in self.products]
        if near and "description" not in chat.fields and self.draw.random() < 0.25:
            fields["description"] = self.draw.choice(near[0]).description[self.draw.choice(["de", "en"])]
        return replace(chat, category=self.category(chat.category)), fields
