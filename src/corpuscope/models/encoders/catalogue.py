"""What an encoder's name stands for."""

from dataclasses import dataclass, field
from pathlib import Path

from corpuscope.core.errors import InputError, quoted, require_tensorflow
from corpuscope.core.fetch.sources import Source, hugging_face
from corpuscope.core.storage.files import digest, sha256

GUSE = "https://tfhub.dev/google/universal-sentence-encoder/4"


@dataclass(frozen=True)
class Encoder:
    title: str
    backend: str  # a module in backends/
    identity: str  # changes whenever the model does
    files: dict[str, Source] = field(default_factory=dict)
    archive: Source | None = None
    folder: Path | None = None
    max_tokens: int | None = None
    english_only: bool = False

    def check_installed(self) -> None:
        if self.backend == "hub":
            require_tensorflow(f"The encoder {self.title}", "encoder: minilm")


def _from_hugging_face(repository: str, commit: str, checksums: dict[str, str]) -> dict[str, Source]:
    return {path: hugging_face(repository, commit, path, checksum) for path, checksum in checksums.items()}


def _minilm() -> Encoder:
    commit = "751bff37182d3f1213fa05d7196b954e230abad9"
    checksums = {
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    }
    files = _from_hugging_face("Xenova/all-MiniLM-L6-v2", commit, checksums)
    return Encoder("all-MiniLM-L6-v2", "onnx", commit, files, max_tokens=256, english_only=True)


def _multilingual() -> Encoder:
    name, commit = "paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    checksums = {
        "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    }
    files = _from_hugging_face(f"sentence-transformers/{name}", commit, checksums)
    return Encoder(name, "bert", commit, files, max_tokens=128)


def _from_tf_hub(handle: str, title: str = "") -> Encoder:
    url = handle + ("&" if "?" in handle else "?") + "tf-hub-format=compressed"
    return Encoder(title or handle, "hub", digest(handle), archive=Source(url), english_only=handle == GUSE)


BUILT_IN = {
    "guse": lambda: _from_tf_hub(GUSE, "Universal Sentence Encoder v4"),
    "minilm": _minilm,
    "multilingual": _multilingual,
    "lexical": lambda: Encoder("hashed words and word pairs", "lexical", "lexical"),
}


def is_folder_name(name: str) -> bool:
    return name not in BUILT_IN and not name.startswith(("http://", "https://"))


def resolve(name: str) -> Encoder:
    """The encoder for a built-in name, a TF Hub handle or a model folder."""
    if name in BUILT_IN:
        return BUILT_IN[name]()
    return _from_folder(Path(name)) if is_folder_name(name) else _from_tf_hub(name)


def _from_folder(folder: Path) -> Encoder:
    marks = {
        "saved_model.pb": "hub",
        "onnx/model.onnx": "onnx",
        "model.onnx": "onnx",
        "model.safetensors": "bert",
    }
    backend = next((backend for file, backend in marks.items() if (folder / file).is_file()), None)
    if backend is None:
        raise InputError(
            f"encoder: {quoted(folder.name)} is not one of {', '.join(BUILT_IN)}, a TF Hub URL, "
            "or a folder with saved_model.pb, model.onnx or model.safetensors."
        )
    if backend == "hub":
        return Encoder(folder.name, backend, sha256(folder), folder=folder)
    from corpuscope.models.encoders.folder import inspect_transformer  # only folders need its libraries

    identity, max_tokens = inspect_transformer(folder, backend)
    return Encoder(folder.name, backend, identity, folder=folder, max_tokens=max_tokens)
