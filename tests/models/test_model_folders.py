"""Model folders give sentence-transformers' vectors, or are refused."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from corpuscope import InputError
from corpuscope.core.storage.files import sha256
from corpuscope.models.encoders.backends import bert
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.embed import embed
from corpuscope.models.migrations import has_identity

TEXT = "was the unknown was"
MATRIX = np.random.default_rng(1).normal(size=(3, 8)).astype("float32") / 4
BIAS = np.float32([0.1, -0.2, 0.3])


def modules(*kinds):
    paths = [f"{place}_{kind}" if place else "" for place, kind in enumerate(kinds)]
    listed = [{"type": f"sentence_transformers.models.{k}", "path": p} for k, p in zip(kinds, paths, strict=True)]
    return {"modules.json": listed, "1_Pooling/config.json": {"pooling_mode_mean_tokens": True}}


PLAIN = modules("Transformer", "Pooling", "Normalize")
DENSE = modules("Transformer", "Pooling", "Dense") | {
    "2_Dense/config.json": {"activation_function": "torch.nn.modules.activation.Tanh"},
    "2_Dense/model.safetensors": {"linear.weight": MATRIX, "linear.bias": BIAS},
}
PROMPT = {"config_sentence_transformers.json": {"prompts": {"query": "the "}, "default_prompt_name": "query"}}


@pytest.fixture
def model(tiny_bert, tmp_path):
    def model(files):
        folder = shutil.copytree(tiny_bert.folder, tmp_path / f"model{len(list(tmp_path.iterdir()))}")
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            if isinstance(content, bytes):
                (folder / name).write_bytes(content)
            elif name.endswith(".safetensors"):
                save_file(content, folder / name)
            else:
                (folder / name).write_text(json.dumps(content))
        return folder

    return model


@pytest.fixture
def states(tiny_bert, monkeypatch):
    """The transformer's states for token ids. test_encoders.py holds them against Keras."""
    with monkeypatch.context() as patch:
        patch.setattr(bert, "pooled", lambda folder, limit, token_states: token_states)
        token_states = bert.load(tiny_bert.folder, 32)
    return lambda *ids: token_states(np.array(ids))


def unit(vector):
    return vector / np.linalg.norm(vector)


STEPS = {
    "dense": (DENSE, lambda states: np.tanh(MATRIX @ states(2, 1, 0, 2).mean(0) + BIAS)),
    "normalised, then linear": (
        modules("Transformer", "Pooling", "Normalize", "Dense")
        | {
            "3_Dense/config.json": {"activation_function": "torch.nn.modules.linear.Identity"},
            "3_Dense/model.safetensors": DENSE["2_Dense/model.safetensors"],
        },
        lambda states: MATRIX @ unit(states(2, 1, 0, 2).mean(0)) + BIAS,
    ),
    "prompt": (PLAIN | PROMPT, lambda states: states(1, 2, 1, 0, 2).mean(0)),
    "limit": ({"tokenizer_config.json": {"model_max_length": 3}}, lambda states: states(2, 1, 0).mean(0)),
    "both limits": (
        {"tokenizer_config.json": {"model_max_length": 3}, "sentence_bert_config.json": {"max_seq_length": 2}},
        lambda states: states(2, 1).mean(0),
    ),
    "two poolings": (
        PLAIN | {"1_Pooling/config.json": {"pooling_mode_max_tokens": True, "pooling_mode_cls_token": True}},
        lambda states: np.r_[states(2, 1, 0, 2)[0], states(2, 1, 0, 2).max(0)],
    ),
    "fewer values": (
        PLAIN | {"config_sentence_transformers.json": {"truncate_dim": 5}},
        lambda states: states(2, 1, 0, 2).mean(0)[:5],
    ),
}


@pytest.mark.parametrize(("files", "expected"), STEPS.values(), ids=STEPS)
def test_each_step_is_applied(model, states, tmp_path, files, expected):
    (found,) = embed([TEXT], resolve(str(model(files))), tmp_path / "cache").vectors
    np.testing.assert_allclose(found, unit(expected(states)), atol=1e-5)


def test_lower_casing_and_the_first_checkpoints_weight_names(model, states, tiny_bert, tmp_path):
    weights = {
        "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): value
        for name, value in tiny_bert.weights.items()
    }
    folder = model({"model.safetensors": weights, "sentence_bert_config.json": {"do_lower_case": True}})
    (found,) = embed([TEXT.upper()], resolve(str(folder)), tmp_path / "cache").vectors
    np.testing.assert_allclose(found, unit(states(2, 1, 0, 2).mean(0)), atol=1e-5)


def test_a_long_text_keeps_its_closing_token(model, states, tiny_bert, tmp_path):
    tokenizer = json.loads((tiny_bert.folder / "tokenizer.json").read_text())
    tokenizer["post_processor"] = {"type": "BertProcessing", "cls": ["the", 1], "sep": ["?", 0]}
    folder = model({"tokenizer.json": tokenizer, "tokenizer_config.json": {"model_max_length": 4}})
    found = embed([TEXT.replace("unknown", "was")], resolve(str(folder)), tmp_path / "cache")
    np.testing.assert_allclose(found.vectors[0], unit(states(1, 2, 1, 0).mean(0)), atol=1e-5)
    assert found.too_long.tolist() == [True]


REFUSED = {
    "module 'LayerNorm'": modules("Transformer", "Pooling", "LayerNorm"),
    "module 'StaticEmbedding'": modules("StaticEmbedding"),
    "without a Pooling": modules("Transformer"),
    "'lasttoken' pooling": PLAIN | {"1_Pooling/config.json": {"pooling_mode": "lasttoken"}},
    "leaves out the prompt": PLAIN | PROMPT | {"1_Pooling/config.json": {"include_prompt": False}},
    "activation": DENSE | {"2_Dense/config.json": {"activation_function": "torch.nn.GELU"}},
    "residual": DENSE | {"2_Dense/config.json": {"use_residual": True}},
    "model.safetensors is missing": {name: value for name, value in DENSE.items() if "safetensors" not in name},
    "modules.json is missing": {name: value for name, value in DENSE.items() if name != "modules.json"},
    "'CrossEncoder'": {"config_sentence_transformers.json": {"model_type": "CrossEncoder"}},
    "setting 'processing_kwargs'": {"sentence_bert_config.json": {"processing_kwargs": {"text": {"max_length": 4}}}},
    "at their start": {"tokenizer_config.json": {"truncation_side": "left"}},
    "do_lower_case disagrees": {
        "tokenizer.json": {"normalizer": {"type": "BertNormalizer", "lowercase": True}},
        "tokenizer_config.json": {"do_lower_case": False},
    },
    "adapter": {"adapter_config.json": {}},
    "not laid out": {"modules.json": [1]},
    "modules.json cannot be read": {"modules.json": b"[{"},
    "tokenizer.json cannot be read": {"tokenizer.json": {}},
    "git lfs pull": {"model.safetensors": b"version 1, a pointer to the real file"},
    "model.onnx cannot be read": {"model.onnx": b"version 1, a pointer to the real file"},
    "do not fit together": {"model.safetensors": {"other": MATRIX}},
}


@pytest.mark.parametrize(("message", "files"), REFUSED.items(), ids=REFUSED)
def test_anything_else_is_refused_in_one_line(model, tmp_path, message, files):
    folder = model(files)
    with pytest.raises(InputError, match=message) as caught:
        embed([TEXT], resolve(str(folder)), tmp_path / "cache")
    assert str(folder) in str(caught.value) and "\n" not in str(caught.value)


def test_a_model_of_0_2_0_still_knows_its_plain_folder(model):
    folder = model(PLAIN)
    assert has_identity(resolve(str(folder)), sha256(folder))
    assert not has_identity(resolve(str(folder)), "0" * 64)
