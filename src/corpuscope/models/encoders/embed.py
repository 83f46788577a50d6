"""Turn texts into vectors, embedding only those that the cache lacks."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

import numpy as np

from corpuscope.core.errors import DamagedFileError
from corpuscope.core.storage.privacy import close_cache
from corpuscope.models.encoders.cache import VectorCache, text_key
from corpuscope.models.encoders.catalogue import Encoder
from corpuscope.models.encoders.models import is_installed, model_folder

TEXTS_PER_SHARD = 512
# Raise this when a backend's vectors change, so that cached ones are not mixed with new ones.
VECTOR_VERSION = 1


@dataclass(frozen=True)
class Embedded:
    vectors: np.ndarray  # (texts, width)
    too_long: np.ndarray  # (texts,) true where the encoder saw only the start
    new: int  # distinct texts that were not in the cache


def embed(
    texts: Sequence[str],
    encoder: Encoder,
    cache: Path,
    *,
    threads: int = 1,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Embedded:
    return Embedder(encoder, cache, threads).embed(texts, on_progress)


class Embedder:
    """For batch after batch, with the model and the cache's keys loaded once."""

    def __init__(self, encoder: Encoder, cache: Path, threads: int) -> None:
        self.encoder, self.cache, self.threads = encoder, cache, threads
        self.stored = VectorCache(cache / "vectors" / f"{encoder.identity[:16]}-{VECTOR_VERSION}")

    @cached_property
    def encode(self) -> Callable[[str], tuple[np.ndarray, bool]]:
        folder = model_folder(self.encoder, self.cache)
        if not is_installed(self.encoder, self.cache):
            raise DamagedFileError(f"The model in {folder} is missing or damaged.")
        return import_module(f"{__package__}.backends.{self.encoder.backend}").load(folder, self.encoder.max_tokens)

    def embed(
        self, texts: Sequence[str], on_progress: Callable[[int, int], None] = lambda done, total: None
    ) -> Embedded:
        if not len(texts):
            return Embedded(np.empty((0, 1), np.float32), np.empty(0, bool), 0)
        close_cache(self.cache)
        texts = [" ".join(text.split()) for text in texts]
        keys = [text_key(text) for text in texts]
        known = self.stored.look_up(set(keys))
        missing = sorted({key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items())
        with ThreadPoolExecutor(self.threads) as pool:
            for start in range(0, len(missing), TEXTS_PER_SHARD):
                encode = self.encode
                on_progress(start, len(missing))
                shard = dict(missing[start : start + TEXTS_PER_SHARD])
                entries = dict(zip(shard, pool.map(encode, shard.values()), strict=True))
                self.stored.add(entries)
                known |= entries
        vectors = np.stack([known[key][0] for key in keys], dtype=np.float32)
        return Embedded(vectors, np.array([known[key][1] for key in keys]), len(missing))
