"""`sotto-tools align`: from two catalogues to rows for `tune`, and a glossary."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from sotto_tools import engine
from sotto_tools.alignment.glossary import propose_terms, write_glossary
from sotto_tools.alignment.matching import LONGEST
from sotto_tools.alignment.products import Catalogue, Product, pair_products
from sotto_tools.alignment.sentences import pair_sentences
from sotto_tools.errors import ToolError

DRAFTS_AT_ONCE = 2000
JOBS = min(os.cpu_count() or 1, 4)  # Each takes 200 MB beside the encoder.


def read_products(path: Path, language: str, given: argparse.Namespace) -> list[Product]:
    named = {"from": language, "encoding": given.encoding, "category-column": given.category_column}
    options = [f"--{name}={value}" for name, value in named.items() if value]
    rows = engine.parse_lines(engine.run("catalogue", *options, "--", path))
    if not rows:
        raise ToolError(f"{path}: It has no product with a name or a description")
    return [Product(*(row[field] for field in Product._fields)) for row in rows]


def draft_names(products: Sequence[Product], source: str, target: str, models: Path | None) -> dict[str, str]:
    """The engine's translation of each name."""
    command = ["translate", "--jsonl", "--raw", "--from", source, "--to", target, f"--jobs={JOBS}"]
    command += [f"--models={models}"] if models else []
    names = list(dict.fromkeys(product.name for product in products if product.name))
    drafts: dict[str, str] = {}
    for start in tqdm(range(0, len(names), DRAFTS_AT_ONCE), "Translating", leave=False, disable=None):
        part = names[start : start + DRAFTS_AT_ONCE]
        try:
            output = engine.run(*command, text=engine.json_lines({"source": name[:LONGEST]} for name in part))
        except ToolError as error:
            if models or drafts:
                raise
            print(f"Without drafts from {source} to {target}, fewer names will be paired. {error}", file=sys.stderr)
            break
        drafts.update(zip(part, (row["translation"] for row in engine.parse_lines(output)), strict=True))
    return drafts


def check_glossary_path(path: Path) -> None:
    """Before the work, which may take hours."""
    if path.exists():
        raise ToolError(f"{path} exists, and may hold your own terms. Name another --glossary")
    if not path.parent.is_dir():
        raise ToolError(f"{path.parent} is not a folder. Name another --glossary")


def align(given: argparse.Namespace) -> None:
    if given.source.casefold() == given.target.casefold():
        raise ToolError(f"--from and --to are both {given.source}")
    if given.glossary:
        check_glossary_path(given.glossary)
    sources = read_products(given.source_file, given.source, given)
    targets = read_products(given.target_file, given.target, given)
    from sotto_tools.alignment.encoder import Encoder

    embed = Encoder(given.encoder)
    drafts = {} if given.no_drafts else draft_names(sources, given.source, given.target, given.models)
    names, descriptions = pair_products(Catalogue(sources, drafts), Catalogue(targets, {}), embed)

    written: set[int] = set()  # Shops repeat whole paragraphs under every product.
    counts = {"name": 0, "sentence": 0}
    for kind, pairs in (("name", iter(names)), ("sentence", pair_sentences(descriptions, embed))):
        for source, reference, category, description in pairs:
            if (key := hash((source, reference))) not in written:
                written.add(key)
                counts[kind] += 1
                row = {"kind": kind, "source_lang": given.source, "target_lang": given.target, "category": category}
                row |= {"description": description, "source": source, "reference": reference}
                sys.stdout.buffer.write(engine.json_lines([row]).encode())
    summary = f"{counts['name']} names and {counts['sentence']} sentences paired"
    print(f"{summary}, from {len(sources)} and {len(targets)} products", file=sys.stderr)

    if given.glossary:
        terms = propose_terms(names, given.source.split("-")[0].lower(), given.target.split("-")[0].lower())
        write_glossary(given.glossary, terms, given.source, given.target)
        print(f"{len(terms)} terms proposed in {given.glossary}. Read them before you use them", file=sys.stderr)
