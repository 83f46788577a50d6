"""How a model folder wants its texts turned into tokens, beyond what tokenizer.json does by itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpuscope.core.errors import InputError, quoted
from corpuscope.models.encoders.folder.files import read_settings, unsupported

DEFAULT_MAX_TOKENS = 256
_NO_LIMIT = 10**9  # tokenizers without a limit store a huge number
_TWO_RESERVED_POSITIONS = ("roberta", "xlm-roberta", "camembert", "mpnet")
_TEXT_ONLY = {"text": {"method": "forward", "method_output_name": "last_hidden_state"}}
_UNDERSTOOD = ("max_seq_length", "do_lower_case", "unpad_inputs")
_DEFAULTS = {
    "transformer_task": "feature-extraction",
    "modality_config": _TEXT_ONLY,
    "module_output_name": "token_embeddings",
}
_BERT_OPTIONS = {
    "do_lower_case": "lowercase",
    "strip_accents": "strip_accents",
    "tokenize_chinese_chars": "handle_chinese_chars",
}


@dataclass(frozen=True)
class Tokenising:
    max_tokens: int
    lower_case: bool = False
    closing_tokens: int = 1  # such as [SEP], which a text keeps when it is cut


def read_tokenising(folder: Path) -> Tokenising:
    if not (folder / "tokenizer.json").is_file():
        raise InputError(f"{folder}: tokenizer.json is missing. Save the model's tokenizer beside it.")
    # Early models named this file after their architecture.
    file = min(folder.glob("sentence_*_config.json"), default=folder / "sentence_bert_config.json")
    settings, tokenizer = read_settings(file), read_settings(folder / "tokenizer.json")
    for key, value in settings.items():
        if value and key not in _UNDERSTOOD and value != _DEFAULTS.get(key):
            raise unsupported(file, f"the setting {quoted(key)}")
    normalizer, options = tokenizer.get("normalizer") or {}, read_settings(folder / "tokenizer_config.json")
    _check_options(folder / "tokenizer_config.json", options, normalizer)
    limit = _max_tokens(settings, options, read_settings(folder / "config.json"))
    lower_case = bool(settings.get("do_lower_case")) and not normalizer.get("lowercase")
    return Tokenising(limit, lower_case, _closing_tokens(tokenizer.get("post_processor") or {}))


def _check_options(file: Path, options: dict[str, Any], normalizer: dict[str, Any]) -> None:
    if options.get("truncation_side", "right") != "right":
        raise unsupported(file, "cutting long texts at their start")
    for option, field in _BERT_OPTIONS.items():
        if options.get(option) is not None and normalizer.get(field, options[option]) != options[option]:
            raise InputError(f"{file}: {option} disagrees with tokenizer.json. Load the tokenizer and save it again.")


def _max_tokens(settings: dict[str, Any], options: dict[str, Any], model: dict[str, Any]) -> int:
    stated = settings.get("max_seq_length") or options.get("model_max_length") or _NO_LIMIT
    positions = model.get("max_position_embeddings") or _NO_LIMIT
    if 0 < positions < _NO_LIMIT:
        return int(min(stated, positions - 2 * (model.get("model_type") in _TWO_RESERVED_POSITIONS)))
    return int(stated) if stated < _NO_LIMIT else DEFAULT_MAX_TOKENS


def _closing_tokens(processor: dict[str, Any]) -> int:
    if processor.get("type") == "Sequence":
        return sum(map(_closing_tokens, processor["processors"]))
    if processor.get("type") == "TemplateProcessing":
        return ["Sequence" in piece for piece in reversed(processor["single"])].index(True)
    return int(processor.get("type") in ("BertProcessing", "RobertaProcessing"))
