"""TensorFlow SavedModels that map a list of strings to a matrix, as the Universal Sentence Encoder does."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import tensorflow as tf
import tensorflow_hub

from corpuscope.core.errors import InputError
from corpuscope.models.encoders.backends.pooling import Encode


def load(folder: Path, max_tokens: None) -> Encode:
    with suppress(RuntimeError):  # fixed once TensorFlow has run anything in this process
        tf.config.threading.set_intra_op_parallelism_threads(1)
    try:
        model = tensorflow_hub.load(str(folder))
        np.asarray(model(tf.constant(["A first sentence."])), dtype=np.float32)
    except (OSError, RuntimeError, TypeError, ValueError, tf.errors.OpError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"{folder} does not turn strings into vectors ({reason}). Choose another encoder.") from None
    return lambda text: (np.asarray(model(tf.constant([text])), dtype=np.float32)[0], False)
