"""What the tests of `sotto-tools evaluate` share."""

import json

from sotto_tools.cli import main
from sotto_tools.engine import json_lines


def write_rows(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json_lines(rows), encoding="utf-8")
    return path


def write_system(path, rows, translations):
    return write_rows(path, [row | {"translation": text} for row, text in zip(rows, translations, strict=True)])


def read_report(folder):
    return json.loads((folder / "report.json").read_bytes())


def evaluate(folder, *arguments):
    main(["evaluate", *map(str, arguments), "--out", str(folder)])
    return read_report(folder)


def turn(language, source, reference=None, conversation="1", **more):
    row = {"source_lang": language, "target_lang": "de" if language == "en" else "en", "source": source}
    return {"conversation": conversation} | row | ({"reference": reference} if reference else {}) | more


def scores(comparison, field="score"):
    return [system[field] for system in comparison["systems"]]
