"""Files of outputs as people save them, and those that must be refused."""

import csv
import io
import json
import random

import pytest
from evaluating import evaluate, turn, write_rows
from sotto_tools.engine import json_lines
from sotto_tools.evaluation.messages import match_rows
from sotto_tools.evaluation.row_files import read_rows

ROWS = [
    {"source": 'Say "hi"; now,\nplease', "reference": "Grüß\u2028dich\t😀", "translation": "Hallo, du"},
    {"source": "1.50", "reference": "1.50", "translation": ""},
]


def table(separator, header=tuple(ROWS[0])):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([header, *(row.values() for row in ROWS), []])
    return text.getvalue()


FILES = {
    "Windows": json_lines(ROWS).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "PowerShell": json_lines(ROWS).encode("utf-16"),
    "joined": b"".join(json_lines([row]).encode("utf-8-sig") for row in ROWS),
    "list": json.dumps(ROWS, indent=2).encode(),
    "numbers": json_lines(ROWS).replace('"1.50"', "1.50").encode(),
    "comma": table(",").encode(),
    "fenced table": f"```csv\n{table(',')}```\n".encode(),
    "fenced lines": f"```json\n// Run 3\n{json_lines(ROWS)}```\n".encode(),
    "typed": table(",").replace(',"', ', "').replace("0,1", "0, 1").encode(),
    "Excel": ("sep=;\r\n" + table(";", ("Source text", "REF", "Hypothesis"))).encode("utf-8-sig"),
    "tab": table("\t", ("src", "target", "mt")).encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_reads(tmp_path, name):
    (path := tmp_path / "outputs").write_bytes(FILES[name])
    assert [{field: row[field] for field in row if field != "line"} for row in read_rows(path)] == ROWS


def test_a_language_has_one_tag_however_it_is_typed(tmp_path):
    path = write_rows(tmp_path / "a.jsonl", [{"target_lang": tag} for tag in ("pt-BR", " PT_br.", "zh-hant")])
    assert [row["target_lang"] for row in read_rows(path)] == ["pt-BR", "pt-BR", "zh-Hant"]


def test_a_shuffled_file_is_matched_also_where_messages_repeat(tmp_path):
    rows = [turn(language, "OK", "OK", str(chat)) for chat in range(9) for language in ("en", "de")]
    given = [row | {"translation": str(number)} for number, row in enumerate(rows)]
    random.Random(1).shuffle(given)
    assert match_rows(rows, given, tmp_path, may_have_more=False) == [str(number) for number in range(18)]


GOOD = b'{"reference": "a", "translation": "a"}\n'


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "b.jsonl: It is empty"),
        (GOOD + b'\n{"reference": "b", "transl', "b.jsonl: line 3: It is not a whole JSON object"),
        (GOOD + '{"reference": "ü"}'.encode("cp1252"), "line 2: It is not UTF-8"),
        (b'{"reference": "a"}', 'line 1: It has no "translation"'),
        (b'{"reference": ["a", "b"], "translation": "a"}', 'Its "reference" must be one text'),
        (b'{"reference": "b", "translation": "a"}', 'b.jsonl has no row for "a"'),
        (GOOD * 2, "line 2: Another file has no row"),
        (b'{"translation": "a"}', 'need a "reference" or a "source"'),
        (b'{"reference": "a", "translation": "a", "want": "("}', 'Its "want" is no pattern'),
        (b"reference,translation\na,b,c\n", "line 2: It has more cells"),
        (b'reference,translation\na,"b\nc,d\n', "unexpected end"),
        (b"Hallo\nWelt\n", "neither JSON Lines nor a table"),
    ],
)
def test_refuses_a_file(tmp_path, data, message):
    (tmp_path / "a.jsonl").write_bytes(GOOD)
    (tmp_path / "b.jsonl").write_bytes(data)
    with pytest.raises(SystemExit, match=message):
        evaluate(tmp_path / "out", tmp_path / "a.jsonl", tmp_path / "b.jsonl")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.jsonl"], "gone.jsonl was not found"),
        (["a.jsonl --beam 4"], "takes no options"),
        (["."], "needs messages to translate"),
        (["a.jsonl", "."], "neither a pack nor a models folder"),
        (["a.jsonl", "--sweep", "beam=1,2"], "--sweep runs the engine"),
    ],
)
def test_refuses_a_command_line(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_rows(tmp_path / "a.jsonl", [turn("en", "Yes", "Ja", translation="Ja")])
    with pytest.raises(SystemExit, match=message):
        evaluate(tmp_path / "out", *arguments)
