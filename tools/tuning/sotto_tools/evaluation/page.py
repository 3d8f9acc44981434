"""report.html, from what report.json holds. The template escapes every value, and the page has no script."""

import difflib

import jinja2

from sotto_tools.evaluation import plots
from sotto_tools.evaluation.significance import Json

TITLES = {
    "formality": "formality",
    "pronouns": "pronouns",
    "lexical_cohesion": "lexical cohesion",
    "verb_form": "verb form",
    "p_cxmi": "P-CXMI",
    "likelihood_difference": "Likelihood difference",
}
MAX_COMPARED_WORDS = 1000  # difflib can take quadratic time.


def verdict(subject: str, pair: Json, other: str) -> str:
    relation = "is not significantly different from"
    if pair["significant"]:
        relation = "is better than" if pair["difference"] > 0 else "is worse than"
    return f"{subject} {relation} {other}: {pair['difference']:+.2f} chrF, p = {pair['p']:.3f}."


def verdicts(report: Json) -> list[str]:
    """The findings on all the messages, in a sentence each."""
    sentences = []
    for group in report["quality"][:1]:
        first, *others = group["chrf"]["systems"]
        sentences.append(f"{first['name']} scores {first['score']:.2f} chrF.")
        sentences += [verdict(pair["system"], pair, pair["against"]) for pair in group["chrf"]["pairs"][: len(others)]]
    for group in report["contrastive"]:
        if group["kind"] == "all":
            shares = ", ".join(f"{each['name']} {each['score']:.1f}%" for each in group["accuracy"]["systems"])
            sentences.append(f"Contrastive accuracy on {group['set']}: {shares}.")
    return sentences + [
        verdict(f"{found['system']} with context", found["directions"][0]["chrf"]["pairs"][0], "itself without")
        for found in report["context"]
    ]


def mark_changes(text: str, other: str) -> list[tuple[str, bool]]:
    """Each word of `text`, and whether `other` lacks it there."""
    words = text.split()
    matcher = difflib.SequenceMatcher(None, words[:MAX_COMPARED_WORDS], other.split()[:MAX_COMPARED_WORDS], False)
    changed = {
        place for kind, start, end, *_ in matcher.get_opcodes() if kind != "equal" for place in range(start, end)
    }
    return [(word, place in changed) for place, word in enumerate(words)]


def strongest_cues(targets: list[Json]) -> dict[tuple[int, int], tuple[int, float]]:
    """For each earlier word that is a cue: the target that it moves most, and by what share of the largest effect."""
    cues = sorted(
        (abs(cue["effect"]), number, cue["part"], cue["word"])
        for number, target in enumerate(targets)
        for cue in target["cues"]
    )
    return {(part, word): (number, effect / cues[-1][0]) for effect, number, part, word in cues}


def render_page(report: Json) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sotto_tools.evaluation"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "names": [system["name"] for system in report["systems"]],
        "titles": TITLES,
        "plots": plots,
        "mark_changes": mark_changes,
        "strongest_cues": strongest_cues,
    }
    return str(environment.get_template("report.jinja").render(report, verdicts=verdicts(report)))
