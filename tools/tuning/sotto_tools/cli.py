"""The `sotto-tools` command. Each command imports its libraries when it runs, since PyTorch takes seconds to load."""

import argparse
import functools
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from sotto_tools import engine
from sotto_tools.errors import ToolError


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < float("inf"):
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


def pack_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", text):
        raise argparse.ArgumentTypeError("must be made of letters, digits, '.', '_' and '-'")
    return text


def language_tag(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", text):
        raise argparse.ArgumentTypeError(f"must be a tag such as de or pt-BR, not {text}")
    return text


def run_tune(given: argparse.Namespace) -> None:
    rows = engine.read_chats(given.chats, given.source, given.target)
    held_out = engine.read_chats([given.valid], given.source, given.target) if given.valid else None
    from sotto_tools.training import Budget
    from sotto_tools.tune import Settings, tune

    settings = Settings(**{field.name: getattr(given, field.name) for field in fields(Settings)})
    minutes = given.minutes or (float("inf") if given.steps else 30)
    tune(settings, Budget(minutes, given.steps, given.rate), rows, held_out, given.out)


def add_tune(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "base", help="'starter', a pack's folder, or a T5 or Marian model's folder or Hugging Face name"
    )
    parser.add_argument(
        "chats", nargs="+", type=Path, help="JSON Lines or CSV, with a source and a reference in each row"
    )
    parser.add_argument(
        "--out", type=Path, required=True, help="gets models/ and model/; a run that was killed goes on"
    )
    parser.add_argument("--minutes", type=positive(float), help="the budget (default: 30, unless --steps is given)")
    parser.add_argument("--steps", type=positive(int), help="a budget that is the same on any machine")
    parser.add_argument("--no-context", dest="context", action="store_false", help="train the control")
    parser.add_argument("--dropout", action="store_true", help="for a run of many passes")
    parser.add_argument("--valid", type=Path, help="chats to judge by (default: 5%% of the conversations)")
    parser.add_argument("--from", dest="source", metavar="LANG", help="for rows that name no languages")
    parser.add_argument("--to", dest="target", metavar="LANG")
    parser.add_argument("--name", type=pack_name, default="tuned", help="of the pack (default: %(default)s)")
    parser.add_argument("--licence", help="of the pack (default: the base's)")
    parser.add_argument("--credit", help="of the pack (default: the base's)")
    parser.add_argument(
        "--rate", type=positive(float), default=1e-3, help="as a share of each tensor's size (default: %(default)s)"
    )
    parser.add_argument(
        "--batch-tokens", type=positive(int), default=1000, help="for each process (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.set_defaults(run=run_tune)


def run_backtranslate(given: argparse.Namespace) -> None:
    from sotto_tools.backtranslate import backtranslate, read_texts

    rows = backtranslate(read_texts(given.text), given.source, given.target, given.models, given.most)
    sys.stdout.buffer.write(engine.json_lines(rows).encode())


def add_backtranslate(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", type=Path, help="a file with one sentence on each line")
    parser.add_argument("--from", dest="source", metavar="LANG", required=True, help="the text's language")
    parser.add_argument(
        "--to", dest="target", metavar="LANG", required=True, help="the pairs teach the way back from it"
    )
    parser.add_argument("--models", type=Path, help="the folder of packs")
    parser.add_argument("--most", type=positive(int), help="translate only the lines that add most words")
    parser.set_defaults(run=run_backtranslate)


def run_align(given: argparse.Namespace) -> None:
    from sotto_tools.alignment.align import align

    align(given)


def add_align(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source_file", type=Path, metavar="SOURCE", help="a product CSV, as Shopify or WooCommerce exports it")
    add("target_file", type=Path, metavar="TARGET", help="the shop's catalogue in the other language")
    add("--from", dest="source", type=language_tag, metavar="LANG", required=True)
    add("--to", dest="target", type=language_tag, metavar="LANG", required=True)
    add("--glossary", type=Path, metavar="FILE", help="a new CSV file, which gets proposed terms")
    add("--models", type=Path, help="the folder of packs, for drafts of the names")
    add("--no-drafts", action="store_true", help="faster, and finds fewer pairs")
    add(
        "--encoder",
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        help="a Hugging Face name or folder (default: %(default)s)",
    )
    add("--encoding", help="of both files, as for sotto catalogue")
    add("--category-column", metavar="NAME", help="of both files, as for sotto catalogue")
    parser.set_defaults(run=run_align)


def run_export(given: argparse.Namespace) -> None:
    from sotto_tools.export import export_pack

    if given.out.exists() and any(given.out.iterdir()):
        raise ToolError(f"{given.out} is not empty. Name another --out")
    export_pack(engine.find_pack(given.pack), given.out)


def add_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", help="'starter', or the folder of a T5 or Marian pack")
    parser.add_argument("--out", type=Path, required=True)
    parser.set_defaults(run=run_export)


def run_evaluate(given: argparse.Namespace) -> None:
    from sotto_tools.evaluation.report import evaluate

    evaluate(given)


def add_evaluate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    many = functools.partial(add, action="append", default=[])
    add(
        "systems",
        nargs="+",
        metavar="SYSTEM",
        help="a file of outputs, a pack or a models folder: '[NAME=]PATH [--beam 4]'",
    )
    add("--out", type=Path, required=True, help="gets report.html and report.json")
    many(
        "--chats",
        type=Path,
        metavar="FILE",
        help="the messages and references (default: those in the files of outputs)",
    )
    many("--train", type=Path, metavar="FILE", help="what was trained on, to score seen and unseen sources apart")
    many("--contrastive", type=Path, metavar="FILE", help="cases that only their context decides")
    many("--sweep", metavar="NAME=A,B", help="window=0,2,8, or an option of sotto translate, such as beam=1,2,4")
    many("--saliency", metavar="MESSAGE", help="its number, or some of its text (default: where context helped most)")
    add("--no-likelihood", action="store_true", help="leave out the run without context, and P-CXMI")
    add("--from", dest="source", metavar="LANG", help="for rows that name no languages")
    add("--to", dest="target", metavar="LANG")
    add("--mqm-url", metavar="URL", help="a chat-completions endpoint that is sent messages to judge")
    add("--mqm-model", metavar="NAME")
    add("--mqm-messages", type=positive(int), default=100, metavar="N", help="to sample (default: %(default)s)")
    parser.set_defaults(run=run_evaluate)


def run_fit_reranker(given: argparse.Namespace) -> None:
    rows = engine.read_chats(given.chats, given.source, given.target)
    from sotto_tools.reranking.fit import QUALITIES, fit_reranker

    start = given.start or engine.find_pack("starter").with_name("reranker.json")
    fit_reranker([(models, rows) for models in given.models or [None]], start, given.quality or QUALITIES, given.out)


def add_fit_reranker(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("chats", nargs="+", type=Path, help="with references, and not what the models were trained on")
    add("--out", type=Path, required=True, metavar="FILE", help="for sotto translate --reranker")
    add(
        "--models",
        type=Path,
        action="append",
        metavar="DIR",
        help="a folder of packs; with several, one fit serves all",
    )
    add("--quality", choices=["fast", "balanced", "best"], action="append", help="fit only these settings")
    add("--start", type=Path, metavar="FILE", help="the weights to begin with (default: the built-in ones)")
    add("--from", dest="source", metavar="LANG", help="for rows that name no languages")
    add("--to", dest="target", metavar="LANG")
    parser.set_defaults(run=run_fit_reranker)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="sotto-tools", description="Tunes Sotto's translation models.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add_tune(commands.add_parser("tune", help="train a model on chats, and make a pack of it"))
    add_backtranslate(commands.add_parser("backtranslate", help="make pairs from text in one language"))
    add_align(commands.add_parser("align", help="make pairs from a shop's catalogues in two languages"))
    add_fit_reranker(commands.add_parser("fit-reranker", help="fit the weights that choose among translations"))
    add_export(commands.add_parser("export", help="write a pack as a Hugging Face folder"))
    add_evaluate(commands.add_parser("evaluate", help="compare systems, and write a report"))
    given = parser.parse_args(arguments)
    try:
        given.run(given)
    except (ToolError, OSError) as error:
        sys.exit(f"sotto-tools: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"sotto-tools: This command needs {error.name}. Install the package with its extra: sotto-tools[tune]")
    except KeyboardInterrupt:
        sys.exit(130)
