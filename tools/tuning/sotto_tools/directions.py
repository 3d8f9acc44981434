"""Which directions a tuned model gets."""

import functools

from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.folder import Folder


def direction_of(row: Row) -> tuple[str, str]:
    return row["source_lang"], row["target_lang"]


@functools.cache
def languages(direction: tuple[str, str]) -> tuple[str, ...]:
    return tuple(tag.lower().partition("-")[0] for tag in direction)


def pair_of(direction: Row) -> tuple[str, ...]:
    return languages((direction["from"], direction["to"]))


def add_directions(folder: Folder, rows: list[Row]) -> None:
    """Keeps the model's directions between the rows' languages. A T5 can learn more; a Marian writes only its own."""
    written = {languages(direction_of(row)): direction_of(row) for row in rows}
    wanted = {languages(direction_of(row)) for row in rows if row.get("reference")}
    spoken = {language for pair in wanted for language in pair}
    known = {pair_of(one): one for one in folder.facts["directions"]}
    kept = [one | {"fallback": False} for pair, one in known.items() if set(pair) <= spoken]
    for pair, (source, target) in written.items():
        if pair in known and set(pair) <= spoken:
            continue
        if pair in wanted and folder.model.config.model_type == "t5":
            kept.append({"from": source, "to": target, "prompt_token": folder.add_token(f"<{source}-{target}>")})
        else:
            # Such rows are still turns of their conversations, so `sotto prepare` has to take them.
            kept.append({"from": source, "to": target, "fallback": True})
    if not wanted & {pair_of(one) for one in kept if not one.get("fallback")}:
        raise ToolError(f"The model translates {', '.join(map(' to '.join, known))}, and no row with a reference does")
    folder.facts["directions"] = kept
