"""Commands, flags and help."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any, NoReturn

import corpuscope

STUDIES = "size, split, noise, homogeneity, forecast, suspects, leakage, compare, size_sentences and noise_confusion"
FILES: dict[str, Any] = {"nargs": "+", "action": "extend", "type": Path, "metavar": "FILE", "default": []}
ENCODERS = (
    "minilm (default for English), multilingual (default for other languages), guse, lexical (no download), "
    "a TF Hub URL or a model folder"
)
LANGUAGE = "of whole documents, for cutting them into sentences, such as en or it (default: detected)"
ENCODING = "of the files that are not Unicode, such as cp1250 (default: detected)"


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}. See `{self.prog} --help`.\n")


def parse(argv: list[str]) -> Namespace:
    parser = Parser(prog="corpuscope", description="Find out where your next hour of reading should go.")
    parser.add_argument("--version", action="version", version=f"corpuscope {corpuscope.__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, example: str) -> ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"Example: corpuscope {example}",
        )

    _output(
        command("example", "run both studies on small synthetic data, with no download", "example --out demo"),
        "results/example",
    )
    _inspect(command("inspect", "show how a file is read", "inspect labels.xlsx"))
    _audit(
        command(
            "audit",
            "study labelled text: size, split, hard classes and wrong labels",
            "audit labels.xlsx --quick",
        )
    )
    _screen(
        command(
            "screen",
            "rank new search results, and say how far to read",
            "screen --history past.csv --candidates new.ris",
        )
    )
    _predict(
        command(
            "predict",
            "label new files with the best model of an audit",
            "predict results/labels new.csv --out new_labels.csv",
        )
    )
    _sentences(
        command(
            "sentences", "cut text, Word, PDF and HTML files into sentences", "sentences judgments/ --out sentences.csv"
        )
    )
    _shares(
        command(
            "shares",
            "estimate each class's share of the predicted texts",
            "shares predicted.csv --checked checked.xlsx --by folder --out shares.csv",
        )
    )
    _review(command("review", "screen records or check labels on a local page", "review results --screener Ana"))
    dedupe = command("dedupe", "only remove the duplicates from search results", "dedupe a.ris b.nbib --out unique.ris")
    dedupe.add_argument("files", nargs="+", type=Path, metavar="FILE")
    dedupe.add_argument("--out", type=Path, required=True, metavar="FILE.csv|.ris", help="the records that stay")
    dedupe.add_argument("--merges", **FILES, help="pairs with a column `same`, which force or undo merges")
    dedupe.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    dedupe.add_argument("--encoding", metavar="NAME", help=ENCODING)
    journal = command("journal", "show who decided how much, or take one file back", "journal results/past")
    journal.add_argument("results", type=Path, metavar="OUT/NAME", help="the folder of a data set or collection")
    journal.add_argument("--forget", type=Path, metavar="FILE", help="a sheet whose decisions should no longer count")
    command("init", "write a commented config.yaml here", "init")
    command("run", "run the workflow on ./config.yaml; all arguments go to Snakemake", "run --profile slurm")
    if argv[:1] == ["run"] and argv[1:] not in (["-h"], ["--help"]):
        return Namespace(command="run", snakemake=argv[1:])
    return parser.parse_args(argv or ["--help"])


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a whole number of at least 1")
    return int(text)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _output(parser: ArgumentParser, out: str = "results") -> None:
    group = parser.add_argument_group("running")
    group.add_argument("--out", type=Path, default=Path(out), metavar="DIR", help=f"output folder (default: {out})")
    group.add_argument("--cores", type=_at_least_one, metavar="N", help="cores to use (default: all)")


def _columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "Needed only where the usual names do not settle it.")
    group.add_argument("--text", metavar="COL", help="the text")
    group.add_argument("--label", metavar="COL", help="the label; COL1,COL2,... for one column per annotator")
    group.add_argument("--document", metavar="COL", help="the document that a row belongs to; `none` splits by row")
    group.add_argument("--id", metavar="COL", help="the row's id; `none` numbers the rows")
    group.add_argument("--order", metavar="COL", help="the row's place in its document; `none` keeps the file's order")
    group.add_argument(
        "--machines", type=_words, metavar="NAME,...", help="annotators that are models, and only judged"
    )
    group.add_argument("--spans-of", type=Path, metavar="FOLDER", help="the documents that labelled spans refer to")
    group.add_argument(
        "--outside", metavar="LABEL", help="the class of sentences in no span; `none` leaves them unlabelled"
    )
    group.add_argument("--language", metavar="CODE", help=LANGUAGE)
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument("--encoding", metavar="NAME", help=ENCODING)
    group.add_argument(
        "--missing",
        type=_words,
        metavar="VALUE,...",
        help="labels that mean unlabelled, such as NA; `none` keeps those as classes",
    )
    count = group.add_mutually_exclusive_group()
    count.add_argument(
        "--multi-label", action="store_const", const=True, help="a text may have several labels, or none"
    )
    count.add_argument(
        "--single-label",
        action="store_const",
        const=False,
        dest="multi_label",
        help="each row is a text with one class (default: judged by the data)",
    )
    group.add_argument(
        "--no-label", type=_words, metavar="VALUE,...", help="what means that no label applies, besides `none`"
    )
    group.add_argument(
        "--files-are", choices=["annotators", "parts"], help="what several files are (default: judged by their texts)"
    )
    group.add_argument(
        "--vote", choices=["majority", "weighted"], help="weighted trusts reliable annotators more (default: majority)"
    )
    group.add_argument(
        "--pending", choices=["count", "ignore"], help="what to do with the responses on Argilla's pending records"
    )


def _study(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="name of the results (default: the first file's)")
    parser.add_argument("--encoder", metavar="NAME", help=ENCODERS)
    parser.add_argument(
        "--journal", type=Path, metavar="DIR", help="where decisions are kept (default: OUT/NAME/reading)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="seed for every random choice (default: 0)")
    _output(parser)


def _inspect(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--records", action="store_true", help="read it as a bibliographic export")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    _columns(parser)


def _audit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="tables, annotation exports or a folder of documents",
    )
    parser.add_argument("--quick", action="store_true", help="a first answer from coarse curves and one seed")
    parser.add_argument(
        "--only",
        metavar="STUDY,...",
        help=f"of {STUDIES}",
    )
    parser.add_argument("--corrections", **FILES, help="your saved copy of review.xlsx")
    parser.add_argument("--pool", **FILES, help="unlabelled texts to rank for annotation")
    parser.add_argument("--whole", action="store_const", const=True, help="the pool's text files are whole documents")
    parser.add_argument("--target-f1", type=float, metavar="F1", help="the score to estimate the documents for")
    parser.add_argument(
        "--ordinal", type=_words, metavar="LABEL,...", help="the classes in their order, if they are a scale"
    )
    parser.add_argument("--epsilon", type=float, metavar="X", help="the margin that a machine is given (default: 0.1)")
    parser.add_argument("--folds", type=int, default=5, metavar="N", help="number of folds (default: 5)")
    models = parser.add_argument_group("models", "network, words, combined or context, with an optional :ENCODER.")
    models.add_argument("--model", metavar="NAME", help="the one behind every answer (default: the best)")
    models.add_argument(
        "--estimator",
        action="extend",
        nargs="+",
        metavar="NAME=FILE.py:FUNCTION",
        help="a function that returns your own classifier of texts",
    )
    models.add_argument("--compare", type=_words, metavar="NAME,...", help="those to set beside it (default: all)")
    models.add_argument(
        "--predictions",
        nargs="+",
        action="extend",
        default=[],
        metavar="[NAME=]FILE",
        help="your own model's held-out predictions or probabilities, by id",
    )
    models.add_argument("--vectors", **FILES, help="your own embeddings, by id")
    group = parser.add_argument_group("your own split")
    split = group.add_mutually_exclusive_group()
    split.add_argument(
        "--split",
        metavar="COL",
        help="a column of train, dev and test, or of fold numbers; `by-file` goes by the files' names, and `none` "
        "pools all rows (default: train, dev and test are found)",
    )
    split.add_argument("--test", **FILES, help="the files of the test set")
    split.add_argument(
        "--folds-from", type=Path, metavar="FILE", help="the folds.csv of an earlier run, to keep its folds"
    )
    group.add_argument(
        "--source", metavar="COL", help="a column such as the court or the language, for scores by source"
    )
    _columns(parser)
    _study(parser)


def _predict(parser: ArgumentParser) -> None:
    parser.add_argument("results", type=Path, metavar="RESULTS/NAME", help="the folder of an audited data set")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="the texts to label")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.csv", help="your rows, with the predictions")
    parser.add_argument(
        "--whole", action="store_true", help="text files are whole documents, as Word, PDF and HTML are"
    )
    parser.add_argument("--language", metavar="CODE", help=LANGUAGE)
    parser.add_argument("--html", type=Path, metavar="FOLDER", help="also write each document, coloured by class")
    parser.add_argument(
        "--sample", type=_at_least_one, metavar="N", help="also draw N rows to check, for `corpuscope shares`"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="seed of that sample (default: 0)")
    parser.add_argument("--vectors", **FILES, help="the texts' embeddings, if the audit used your own")
    parser.add_argument("--encoder", metavar="NAME", help="where the audit's encoder is, if it was a folder or a URL")
    parser.add_argument("--cores", type=_at_least_one, metavar="N", help="cores to use (default: all)")
    group = parser.add_argument_group("columns", "Needed only where the usual names do not settle it.")
    for flag in ("text", "document", "id", "order"):
        group.add_argument(f"--{flag}", metavar="COL", help=f"the {flag}")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument("--encoding", metavar="NAME", help=ENCODING)


def _sentences(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="documents, or folders of them")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.csv", help="the sentences, with offsets")
    parser.add_argument("--language", metavar="CODE", help=LANGUAGE)
    parser.add_argument("--encoding", metavar="NAME", help=ENCODING)


def _shares(parser: ArgumentParser) -> None:
    parser.add_argument("predicted", type=Path, metavar="PREDICTED.csv", help="from `corpuscope predict --sample`")
    parser.add_argument("--checked", **FILES, required=True, help="its sample, with the labels filled in")
    parser.add_argument("--by", metavar="COL", help="a column of the predicted file, such as `folder` or a court")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE.csv", help="the shares; a figure goes beside it"
    )


def _review(parser: ArgumentParser) -> None:
    parser.add_argument("out", nargs="?", type=Path, metavar="OUT", help="a finished run's folder (default: results)")
    parser.add_argument("--screener", metavar="NAME", help="who you are; `consensus` only settles conflicts")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, default=0, metavar="N", help="port on 127.0.0.1 (default: any free one)")


def _screen(parser: ArgumentParser) -> None:
    past = parser.add_argument_group(
        "past decisions",
        "Either --history, or --included with --excluded or --background. A new review needs none of them.",
    )
    past.add_argument("--history", **FILES, help="records with a decision column")
    past.add_argument("--included", **FILES, help="records that were included")
    past.add_argument("--excluded", **FILES, help="records that were excluded")
    past.add_argument("--background", **FILES, help="an unlabelled search, where no exclusions were recorded")
    past.add_argument("--label", metavar="COL", help="the decision column, if its name is unusual")
    past.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    past.add_argument("--encoding", metavar="NAME", help=ENCODING)
    past.add_argument(
        "--conflicts",
        choices=["stop", "include"],
        default="stop",
        help="for a record both included and excluded",
    )
    parser.add_argument("--candidates", **FILES, required=True, help="the new search results")
    parser.add_argument("--decisions", **FILES, help="filled sheets of any stage, or another tool's export")
    parser.add_argument("--merges", **FILES, help="your saved copy of merges.xlsx, which forces or undoes merges")
    parser.add_argument("--protocol", **FILES, help="a YAML file with the question, criteria, reasons and codes")
    parser.add_argument("--codes", type=_words, metavar="COL,...", help="the history's columns that file a paper")
    parser.add_argument("--searches", **FILES, help="a table of each file's database, kind, date and query")
    team = parser.add_argument_group("several screeners")
    team.add_argument("--screeners", type=_words, metavar="NAME,...", help="give each of them a blind sheet")
    team.add_argument(
        "--per-record", type=int, metavar="N", help="how many read each record (default: all); 1 deals out shares"
    )
    parser.add_argument("--recall", type=float, default=0.95, help="share of the inclusions to find (default: 0.95)")
    parser.add_argument(
        "--ranker",
        default="ensemble",
        metavar="NAME",
        help="ensemble (default), hybrid (adds the encoder), svr or logistic",
    )
    parser.add_argument(
        "--history-study",
        action="store_true",
        help="also measure the effect of the history's size and errors",
    )
    _study(parser)
