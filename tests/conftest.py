import http.server
import json
import os
import sys
import tempfile
import threading
import time
from types import SimpleNamespace

import job_server
import loopback
import numpy as np
import pytest
from hypothesis import settings
from safetensors.numpy import save_file

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TF_CPP_MIN_LOG_LEVEL": "3"}
# Hugging Face's client reads these when it is imported, which may be before any fixture runs.
HF_HOME = tempfile.TemporaryDirectory()
os.environ |= {"HF_HOME": HF_HOME.name, "HF_HUB_DISABLE_TELEMETRY": "1"}
for variable in ("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_XET_CACHE", "HF_TOKEN_PATH"):
    os.environ.pop(variable, None)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The long files start first, so that no worker ends the run alone."""
    longest = [
        "test_slurm",
        "test_reruns",
        "test_faults",
        "test_installed",
        "test_review",
        "test_own_models",
        "test_commands",
    ]
    items.sort(key=lambda item: longest.index(item.path.stem) if item.path.stem in longest else len(longest))


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the cache of whoever runs it."""
    os.environ["CORPUSCOPE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("CORPUSCOPE_MIRROR", None)


@pytest.fixture(scope="session", autouse=True)
def shared_job_server(private_cache):
    if sys.platform != "linux":
        yield
        return
    with job_server.started() as os.environ["CORPUSCOPE_WARM"]:
        yield


@pytest.fixture
def own_job_server(monkeypatch):
    """For runs whose jobs need other code, other limits or a fresh process."""
    monkeypatch.delenv("CORPUSCOPE_WARM", raising=False)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def server():
    """A loopback server, steered through a `loopback.State`."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), loopback.Handler) as httpd:
        httpd.state = state = loopback.State()
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{httpd.server_port}"
        yield state
        httpd.shutdown()


@pytest.fixture
def waits(monkeypatch):
    """The seconds that would have been slept."""
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A model folder with one BERT layer of random weights, and three words."""
    folder, layer = tmp_path_factory.mktemp("bert"), "encoder.layer.0"
    shapes = {f"embeddings.{kind}_embeddings.weight": (32, 8) for kind in ("word", "position", "token_type")}
    for part in ("self.query", "self.key", "self.value", "output.dense"):
        shapes |= {f"{layer}.attention.{part}.weight": (8, 8), f"{layer}.attention.{part}.bias": 8}
    for part in ("intermediate", "output"):
        shapes |= {f"{layer}.{part}.dense.weight": (8, 8), f"{layer}.{part}.dense.bias": 8}
    for part in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{part}.LayerNorm.weight": 8, f"{part}.LayerNorm.bias": 8}
    random = np.random.default_rng(0)
    weights = {name: random.normal(size=shape).astype("float32") for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 1, "max_position_embeddings": 32}))
    words = {"type": "WordPiece", "vocab": {"?": 0, "the": 1, "was": 2}, "unk_token": "?"}
    words |= {"continuing_subword_prefix": "##", "max_input_chars_per_word": 20}
    tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "BertPreTokenizer"}, "model": words}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return SimpleNamespace(folder=folder, weights=weights)
