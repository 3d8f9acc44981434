"""Alignment. The catalogues are model-written. Their encoder is the real one: no smaller model shares two languages."""

import csv
import functools
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from sotto_tools import engine
from sotto_tools.alignment import encoder, vectors
from sotto_tools.alignment.glossary import propose_terms, write_glossary
from sotto_tools.alignment.products import Catalogue, Pair, Product, with_ids
from sotto_tools.alignment.sentences import split_sentences
from sotto_tools.cli import main

TINY_T5 = Path(__file__).parents[1] / "fixtures/tiny-t5"
NAMES = {
    "Rain jacket": "Regenjacke",
    "Gift card": "Geschenkkarte",
    "Children's bicycle": "Kinderfahrrad",
    "Coffee machine": "Kaffeemaschine",
    "Trekker backpack 30 l": "Trekker Rucksack 30 l",
    "Trekker backpack 45 l": "Trekker Rucksack 45 l",
    "Leather wallet": "Geldbörse aus Leder",
    "Nordlicht": "Polarstern",  # Only the descriptions say that these are one product.
}
SENTENCES = {
    "It keeps you dry even in heavy rain.": "Sie hält dich auch bei starkem Regen trocken.",
    "You can wash it in the machine.": "Du kannst sie in der Maschine waschen.",
    "It weighs approx. 1.5 kg.": "Sie wiegt ca. 1,5 kg.",
    "This lamp gives a warm light for reading.": "Diese Lampe spendet warmes Licht zum Lesen.",
}
(DRY, WASH, WEIGHT, LAMP), (TROCKEN, WASCHEN, GEWICHT, LAMPE) = SENTENCES, SENTENCES.values()
DESCRIPTIONS = {
    "Rain jacket": f"<p>{DRY} {WASH} Order by noon.</p><ul><li>{WEIGHT}</li><li>It has 4 pockets.</li></ul>",
    "Regenjacke": f"<p>{WASCHEN} {GEWICHT} Sie hat 2 Taschen. {TROCKEN} Hergestellt in Portugal.</p>",
    "Nordlicht": LAMP,
    "Polarstern": LAMPE,
}


@pytest.fixture(scope="module", autouse=True)
def one_encoder():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "Encoder", functools.cache(encoder.Encoder))
        yield


@pytest.fixture
def catalogues(tmp_path):
    """Shuffled, numbered alike by chance, and each with products of its own."""
    english = [*NAMES, "Garden hose", "Trekker backpack 60 l"]
    german = [*NAMES.values(), "Zahnbürste", "Trekker Rucksack 20 l"]
    for seed, (file, names, category) in enumerate([("en.csv", english, "Shop > New"), ("de.csv", german, "Neu")]):
        random.Random(seed).shuffle(names)
        with (tmp_path / file).open("w", encoding="utf-8", newline="") as out:
            rows = [[number, name, DESCRIPTIONS.get(name, ""), category] for number, name in enumerate(names)]
            csv.writer(out).writerows([["Handle", "Title", "Body (HTML)", "Product Category"], *rows])
    return ["align", str(tmp_path / "en.csv"), str(tmp_path / "de.csv"), "--from", "en", "--to", "de"]


def test_names_and_sentences_are_paired_as_rows_for_tuning_and_terms_for_the_engine(catalogues, tmp_path, capfd):
    models, terms, pairs = tmp_path / "models", tmp_path / "terms.csv", tmp_path / "pairs.jsonl"
    engine.run("add", TINY_T5, "--models", models)
    main([*catalogues, "--models", str(models), "--glossary", str(terms)])
    pairs.write_text(capfd.readouterr().out, encoding="utf-8")

    rows = engine.read_chats([pairs])
    found = {(row["source"], row["reference"]) for row in rows}
    assert found - NAMES.items() == set(SENTENCES.items())
    assert len(found & NAMES.items()) >= 0.6 * len(NAMES)
    assert {"Trekker Rucksack 30 l", "Trekker Rucksack 45 l"} <= {reference for _, reference in found}
    assert {(row["source_lang"], row["target_lang"], row["category"]) for row in rows} == {("en", "de", "Shop > New")}
    assert {row["source"] for row in rows if DRY in row.get("description", "")} == {"Rain jacket"}
    translate = ("translate", "--from", "en", "--to", "de", "--models", models, "--glossary", terms)
    assert "Kaffeemaschine" in engine.run(*translate, "coffee machine")


def test_a_glossary_is_never_replaced(catalogues, tmp_path):
    (tmp_path / "terms.csv").write_text("en,de\nparcel,Paket\n")
    with pytest.raises(SystemExit, match=r"terms\.csv exists"):
        main([*catalogues, "--glossary", str(tmp_path / "terms.csv")])
    assert "Paket" in (tmp_path / "terms.csv").read_text()


def test_ids_pair_products_only_where_the_names_bear_them_out():
    left, right = ([Product(str(number), f"{side}{number}", "", "") for number in range(10)] for side in "ab")
    catalogues = Catalogue(left, {}), Catalogue(right, {})
    same = [([a], [b]) for a, b in zip(left, right, strict=True)]
    assert with_ids(same[:6], *catalogues) == same
    by_chance = [*same[:6], ([left[6]], [right[7]]), ([left[8]], [right[9]])]
    assert with_ids(by_chance, *catalogues) == by_chance


def test_abbreviations_end_no_sentence():
    sentences = ["Für z. B. Tee, ca. 2 Liter.", "Die 3. Generation wiegt 1.250 g!", "Größe 42.", "Ölfest"]
    assert split_sentences(" ".join(sentences) + "\n---\n防水。轻便。") == [*sentences, "防水。", "轻便。"]


def test_recurring_nouns_and_brands_become_terms_and_adjectives_do_not():
    names = [Pair(f"Acme kettle {size}", f"Acme Wasserkocher {size}", "") for size in (1, 2, 3)]
    names += [Pair(f"{en} kettle", f"Wasserkocher, {de}", "") for en, de in (("1 red", "rot"), ("2 blue", "blau"))]
    tools = {"saw": "Säge", "pump": "Pumpe", "mill": "Mühle"}
    names += [Pair(f"Acme 1 electric {en}", f"Acme 1 elektrische {de}", "") for en, de in tools.items()]
    terms = {term.source: term.target for term in propose_terms(names, "en", "de")}
    assert terms == {"Acme": "Acme", "kettle": "Wasserkocher", "Acme kettle": "Acme Wasserkocher"}


def test_no_cell_of_a_glossary_is_a_formula(tmp_path):
    draw = random.Random(1)
    pieces = ["=", "+", "-", "@", "\uff1d", "\t", "\r", '"', ",", ";", " ", "SUM(A1)", "lamp", "Tisch", "sofa"]
    texts = ["".join(draw.choices(pieces, k=draw.randint(1, 4))) for _ in range(300)]
    names = [Pair(text, text, "") for text in texts]
    write_glossary(tmp_path / "terms.csv", propose_terms(names, "en", "de"), "en", "de")
    with (tmp_path / "terms.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert len(cells) > 12
    assert all(cell[0].isalpha() and not set(cell) & set(";,\t\r") for cell in cells)


def test_the_search_is_exact_and_holds_one_block(monkeypatch):
    queries, keys = np.random.default_rng(1).standard_normal((2, 2000, 8), np.float32)
    monkeypatch.setattr(vectors, "BLOCK", 60_000)
    tracemalloc.start()
    found = vectors.nearest(queries, keys, 3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    whole = queries @ keys.T
    assert np.allclose(np.sort(np.take_along_axis(whole, found, axis=1)), np.sort(whole)[:, -3:], atol=1e-5)
    assert peak < whole.nbytes / 10
