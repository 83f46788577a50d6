import io
import shutil
import tarfile

import numpy as np
import pytest
from real_models import installed_or_skip

from corpuscope import InputError
from corpuscope.core.errors import DamagedFileError
from corpuscope.models.encoders import embed as embedding
from corpuscope.models.encoders import language
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.models import install, model_folder

embed = embedding.embed
TEXTS = ["The appeal is dismissed.", "The appeal was rejected.", "Bananas ripen fast. " * 100]


@pytest.fixture(scope="module")
def saved_model(tmp_path_factory):
    """A real SavedModel with the Universal Sentence Encoder's signature, and its own answers."""
    import tensorflow as tf

    class Tiny(tf.Module):
        @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
        def __call__(self, texts):
            words = tf.strings.to_hash_bucket_fast(tf.strings.split(texts), 50)
            return tf.reduce_mean(tf.gather(self.weights, words), axis=1)

    model, folder = Tiny(), tmp_path_factory.mktemp("model")
    model.weights = tf.Variable(np.random.default_rng(0).normal(size=(50, 512)).astype("float32"))
    tf.saved_model.save(model, str(folder))
    return folder, model(tf.constant(TEXTS)).numpy()


def test_a_saved_model_in_a_folder(saved_model, tmp_path):
    folder, expected = saved_model
    np.testing.assert_allclose(embed(TEXTS, resolve(str(folder)), tmp_path).vectors, expected, atol=1e-5)


def test_a_hub_handle_survives_an_interrupted_download_and_a_damaged_cache(saved_model, server, tmp_path, waits):
    folder, expected = saved_model
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.add(folder, ".")
    server.files["/tiny/4"], server.faults = packed.getvalue(), ["cut"] * 3
    encoder = resolve(f"{server.url}/tiny/4")
    with pytest.raises(InputError, match="cut short"):
        install(encoder, tmp_path)
    install(encoder, tmp_path)
    install(encoder, tmp_path)
    assert server.requests == ["/tiny/4?tf-hub-format=compressed"] * 4
    shutil.rmtree(model_folder(encoder, tmp_path) / "variables")
    with pytest.raises(DamagedFileError):
        embed(TEXTS, encoder, tmp_path)
    install(encoder, tmp_path)
    np.testing.assert_allclose(embed(TEXTS, encoder, tmp_path).vectors, expected, atol=1e-5)


def test_minilm_vectors_do_not_depend_on_their_company(tmp_path):
    encoder = installed_or_skip("minilm", tmp_path)
    together = embed(TEXTS, encoder, tmp_path, threads=2)
    shutil.rmtree(tmp_path / "vectors")
    alone = np.vstack([embed([text], encoder, tmp_path).vectors for text in TEXTS])
    np.testing.assert_array_equal(together.vectors, alone)
    assert together.too_long.tolist() == [False, False, True]
    assert (alone @ alone[0]).tolist() == pytest.approx([1.0, 0.80526, 0.02153], abs=1e-4)  # sentence-transformers


def test_a_bert_from_safetensors_equals_keras_layers(tiny_bert, tmp_path):
    import keras

    weights, layer = tiny_bert.weights, "encoder.layer.0"

    def dense(states, name):
        return states @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normalised(states, name):
        standard = np.array(keras.layers.LayerNormalization(epsilon=1e-12)(states))
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": [2, 1, 0], "position": [0, 1, 2], "token_type": 0}
    states = normalised(sum(weights[f"embeddings.{kind}_embeddings.weight"][rows[kind]] for kind in rows), "embeddings")
    heads = [dense(states, f"{layer}.attention.self.{part}").reshape(1, 3, 2, 4) for part in ("query", "key", "value")]
    context = np.array(keras.ops.dot_product_attention(*heads)).reshape(3, 8)
    states = normalised(states + dense(context, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
    inner = np.array(keras.activations.gelu(dense(states, f"{layer}.intermediate.dense")))
    expected = normalised(states + dense(inner, f"{layer}.output.dense"), f"{layer}.output").mean(axis=0)
    (found,) = embed(["was the unknown"], resolve(str(tiny_bert.folder)), tmp_path).vectors
    np.testing.assert_allclose(found, expected / np.linalg.norm(expected), atol=1e-4)


def test_embedding_resumes_and_heals(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(embedding, "TEXTS_PER_SHARD", 2)
    texts, lexical = [f"text number {n}" for n in range(6)], resolve("lexical")

    def die(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embed(texts, lexical, tmp_path, on_progress=die)
    resumed = embed(texts, lexical, tmp_path)
    assert (resumed.new, embed([*texts, "one more"], lexical, tmp_path / "fresh").new) == (2, 7)

    shard = next(tmp_path.glob("vectors/*/*.parquet"))
    content = bytearray(shard.read_bytes())
    content[len(content) // 4] ^= 0xFF
    shard.write_bytes(content)
    healed = embed(texts, lexical, tmp_path)
    assert healed.new == 2
    assert "damaged" in capsys.readouterr().err
    np.testing.assert_array_equal(healed.vectors, resumed.vectors)


@pytest.mark.parametrize(
    "text", ["Die Klage wird abgewiesen und das ist gut.", "Le recours est rejeté.", "上訴を棄却する。"]
)
def test_other_languages_draw_a_warning_from_english_encoders_only(text):
    assert "multilingual" in language.warnings([text], resolve("minilm"))[0]
    assert not language.warnings([text], resolve("multilingual"))
    assert not language.warnings([*TEXTS, "38 U.S.C. § 1110", "Where is my card?"], resolve("minilm"))


def test_an_unknown_encoder_is_never_swapped_for_another():
    with pytest.raises(InputError, match="'minlm' is not one of"):
        resolve("minlm")
