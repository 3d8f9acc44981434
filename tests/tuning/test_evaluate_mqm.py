"""MQM, against a stand-in for a language model that finds the errors that were planted."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from evaluating import evaluate, read_report, scores, turn, write_system
from sotto_tools.evaluation.mqm import parse_errors

PLANTED = {"du": "minor", "<video>": "major", "nie": "critical"}


class Judge(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        question = json.loads(body["messages"][1]["content"])
        self.server.asked.append((self.path, self.headers["Authorization"], body.get("model"), question))
        words = question["translation"]["text"].split()
        errors = [
            {"span": word, "category": "accuracy", "severity": PLANTED[word]} for word in words if word in PLANTED
        ]
        answer = "I cannot say." if "?" in words else f"```json\n{json.dumps({'errors': errors})}\n```"
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Judge) as server:
        server.asked, server.statuses, server.url = [], [], f"http://127.0.0.1:{server.server_port}/v1/chat/completions"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def systems(tmp_path):
    rows = [turn("en", f"Turn {number}", "gut") for number in range(4)]
    return [
        write_system(tmp_path / "a.jsonl", rows, ["gut", "gut", "du", "nie"]),
        write_system(tmp_path / "b.jsonl", rows, ["gut", "<video> du", "nie nie nie", "?"]),
    ]


def test_planted_errors_are_weighed_and_marked_as_a_models(tmp_path, monkeypatch, server, systems):
    monkeypatch.setenv("SOTTO_MQM_KEY", "made-up-key")
    server.statuses = [429]
    found = evaluate(tmp_path, *systems, "--mqm-url", server.url, "--mqm-model", "judge")["mqm"]

    assert (found["segments"], found["unanswered"]) == (3, 1)
    assert scores(found["score"]) == pytest.approx([-1 / 3, -(6 + 25) / 3])
    assert found["severities"][1] == {"minor": 1, "major": 1, "critical": 3}
    # One was asked again, and the translation that the systems share was asked once.
    assert len(server.asked) == 8
    _, key, model, question = server.asked[-1]
    assert (key, model) == ("Bearer made-up-key", "judge")
    assert [said["text"] for said in question["earlier_turns"]] == ["Turn 0", "Turn 1", "Turn 2"]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "model-labelled" in page
    assert "&lt;video&gt;" in page
    assert "<video>" not in page
    assert "made-up-key" not in page


def test_a_redirect_is_not_followed_and_the_rest_of_the_report_is_kept(tmp_path, server, systems):
    server.statuses = [307]
    with pytest.raises(SystemExit, match="answered 307"):
        evaluate(tmp_path, *systems, "--mqm-url", server.url)
    assert [path for path, *_ in server.asked] == ["/v1/chat/completions"]
    assert read_report(tmp_path)["quality"]


def test_nothing_is_sent_by_default(tmp_path, monkeypatch, systems):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("It opened a connection"))
    assert evaluate(tmp_path, *systems)["mqm"] is None


@pytest.mark.parametrize("answer", ["", "{", '{"errors": ""}', '{"errors": [1]}', '{"errors": [{"severity": "bad"}]}'])
def test_an_answer_in_another_form_is_no_clean_bill(answer):
    assert parse_errors(answer) is None
