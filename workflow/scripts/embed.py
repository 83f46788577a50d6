import sys
import time
from dataclasses import asdict
from pathlib import Path

from corpuscope.core.errors import DamagedFileError
from corpuscope.core.storage import store
from corpuscope.models.encoders import language
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.embed import embed
from corpuscope.models.encoders.facts import EncoderFacts


def main(
    name: str, encoder: str, model: Path, texts: Path, cache: Path, threads: int, checks: list[str], vectors: Path
) -> None:
    written, resolved = store.read_table(texts, ["text"])[0]["text"].to_pylist(), resolve(encoder)
    if "language" in checks:
        language.refuse_foreign(name, written, encoder)
    warnings = language.warnings(written, resolved)
    for warning in warnings:
        print(f"warning: {name}: {warning}", file=sys.stderr)

    start = time.monotonic()

    def show(done: int, total: int) -> None:
        left = f", about {(time.monotonic() - start) * (total - done) / done / 60:.1f} min more" if done else ""
        print(f"progress: embedding {name}: {done:,} of {total:,} texts{left}", file=sys.stderr)

    try:
        embedded = embed(written, resolved, cache, threads=threads, on_progress=show)
    except DamagedFileError:
        model.unlink(missing_ok=True)  # so that the next run fetches the model
        raise
    print(f"Embedded {embedded.new} new texts; the rest of the {len(written)} came from the cache.")
    shown = Path(encoder).name if resolved.folder else encoder
    facts = EncoderFacts(
        shown, resolved.title, resolved.identity, resolved.max_tokens, embedded.too_long.sum(), warnings
    )
    store.write_vectors(vectors, embedded.vectors, asdict(facts))
