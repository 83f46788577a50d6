"""`corpuscope shares`: each class's share of the predicted texts, corrected by a checked sample."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from corpuscope.audit.prediction import conclusions
from corpuscope.audit.prediction.checked import read_checked, read_predicted
from corpuscope.cli.outputs import Outputs
from corpuscope.core.errors import printable
from corpuscope.core.figures import style
from corpuscope.core.write.csv_table import csv_text


def shares(arguments: Namespace) -> None:
    outputs = Outputs(arguments.out, [arguments.predicted, *arguments.checked])
    figures = [outputs.claim(outputs.beside(ending)) for ending in (".png", ".pdf", ".svg")]
    sentence = outputs.claim(outputs.beside("_methods.txt"))
    predicted = read_predicted(arguments.predicted, arguments.by)
    table = conclusions.shares_table(predicted, read_checked(arguments.checked, predicted))
    style.use_style()
    with TemporaryDirectory() as scratch:
        style.save(conclusions.shares_figure(table), Path(scratch, "shares"), "", dpi=200)
        for file in figures:
            outputs.write(file, Path(scratch, f"shares{file.suffix}").read_bytes())
    outputs.write(arguments.out, csv_text(table))
    outputs.write(sentence, conclusions.methods(table) + "\n")
    lines = [
        *conclusions.in_words(table),
        f"Methods: {conclusions.methods(table)}",
        f"Table: {arguments.out}. Figure: {figures[0]}",
    ]
    print("\n".join(map(printable, lines)))
