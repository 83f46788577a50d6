"""Turn texts into vectors, embedding only those that the cache lacks."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np

from corpuscope.core.errors import DamagedFileError
from corpuscope.core.storage.privacy import close_cache
from corpuscope.models.encoders import cache as vector_cache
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
    if not len(texts):
        return Embedded(np.empty((0, 1), np.float32), np.empty(0, bool), 0)
    close_cache(cache)
    folder = cache / "vectors" / f"{encoder.identity[:16]}-{VECTOR_VERSION}"
    texts = [" ".join(text.split()) for text in texts]
    keys = [vector_cache.text_key(text) for text in texts]
    known = vector_cache.look_up(folder, set(keys))
    missing = sorted({key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items())
    if missing:
        if not is_installed(encoder, cache):
            raise DamagedFileError(f"The model in {model_folder(encoder, cache)} is missing or damaged.")
        backend = import_module(f"corpuscope.models.encoders.backends.{encoder.backend}")
        encode = backend.load(model_folder(encoder, cache), encoder.max_tokens)
        with ThreadPoolExecutor(threads) as pool:
            for start in range(0, len(missing), TEXTS_PER_SHARD):
                on_progress(start, len(missing))
                shard = dict(missing[start : start + TEXTS_PER_SHARD])
                entries = dict(zip(shard, pool.map(encode, shard.values()), strict=True))
                vector_cache.add(folder, entries)
                known |= entries
    vectors = np.stack([known[key][0] for key in keys], dtype=np.float32)
    return Embedded(vectors, np.array([known[key][1] for key in keys]), len(missing))
