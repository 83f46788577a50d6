"""Save a data set's figures."""

import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from corpuscope.core.figures import style
from corpuscope.core.figures.fonts import without_shaping
from corpuscope.core.figures.manifest import Caption, Figures
from corpuscope.core.job import DrawJob
from corpuscope.core.storage.files import write_text
from corpuscope.core.storage.records import write_record


def save_all(
    drawings: Iterable[style.Drawing], folder: Path, manifest: Path, job: DrawJob, *, name: str, notice: str
) -> None:
    """`drawings` is a generator, so that each figure is drawn in the style set here."""
    mark = " (synthetic, model-labelled)" if notice.startswith("Synthetic") else ""
    captions = {}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        style.use_style(without_shaping(style.FONT, Path(scratch)))
        for stem, title, caption, figure in drawings:
            heading = f"{style.short(name)}{mark}\n{title}" if job.titles else mark.strip()
            style.save(figure, folder / stem, heading, job.dpi)
            write_text(folder / f"{stem}.rst", re.sub(r"([^\w\s]|_)", r"\\\1", f"{title}. {caption}"))  # for --report
            captions[stem] = Caption(title, caption)
    write_record(manifest, Figures(captions), with_versions=False)  # no number comes from this job
