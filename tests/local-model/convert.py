"""Downloads two small open models by name, and writes them to the given folder in llama.cpp's format.

llama.cpp's own converter needs PyTorch and is not in its conda package. These two models need only renamed tensors.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import deserialize

CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"
VISION = "HuggingFaceTB/SmolVLM-256M-Instruct"


def read_json(model: str, name: str) -> dict[str, Any]:
    return json.loads(Path(hf_hub_download(model, name)).read_text(encoding="utf-8"))


def read_tensors(model: str) -> Iterator[tuple[str, np.ndarray]]:
    for name, tensor in deserialize(Path(hf_hub_download(model, "model.safetensors")).read_bytes()):
        # NumPy has no bfloat16, which is the upper half of a float32.
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        yield name, bits.view(np.float32).reshape(tensor["shape"])


def save(writer: gguf.GGUFWriter, names: gguf.TensorNameMap, tensors: dict[str, np.ndarray]) -> None:
    for source, values in tensors.items():
        name = names.get_name(source, try_suffixes=(".weight", ".bias"))
        if values.ndim == 2 and "position" not in name:
            kind = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(name, gguf.quantize(values, kind), raw_dtype=kind)
        else:
            writer.add_tensor(name, values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_tokenizer(writer: gguf.GGUFWriter, model: str, size: int) -> None:
    tokenizer = read_json(model, "tokenizer.json")
    settings = read_json(model, "tokenizer_config.json")
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)[:size]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(ids[settings["bos_token"]])
    writer.add_eos_token_id(ids[settings["eos_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def write_language_model(model: str, path: Path) -> None:
    whole = read_json(model, "config.json")
    config = whole.get("text_config", whole)
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_tokenizer(writer, model, config["vocab_size"])

    tensors = {}
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, values in read_tensors(model):
        if "q_proj" in name or "k_proj" in name:
            # Transformers rotates the two halves of a head against each other; llama.cpp, neighbouring rows.
            values = values.reshape(-1, 2, half_head, *values.shape[1:]).swapaxes(1, 2).reshape(values.shape)
        if not is_for_vision(name):
            tensors[name.replace("text_model.", "")] = values
    save(writer, gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"]), tensors)


def write_image_encoder(model: str, path: Path) -> None:
    whole = read_json(model, "config.json")
    config = whole["vision_config"]
    preprocessing = read_json(model, "preprocessor_config.json")
    writer = gguf.GGUFWriter(path, "clip")
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type("idefics3")
    writer.add_vision_projection_dim(whole["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(whole["scale_factor"])
    writer.add_vision_image_size(config["image_size"])
    # One tile for a picture in place of sixteen, which one thread can encode in seconds.
    writer.add_vision_preproc_image_size(config["image_size"])
    writer.add_vision_patch_size(config["patch_size"])
    writer.add_vision_embedding_length(config["hidden_size"])
    writer.add_vision_feed_forward_length(config["intermediate_size"])
    writer.add_vision_block_count(config["num_hidden_layers"])
    writer.add_vision_head_count(config["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(config["layer_norm_eps"])
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean(preprocessing["image_mean"])
    writer.add_vision_image_std(preprocessing["image_std"])
    tensors = {name: values for name, values in read_tensors(model) if is_for_vision(name)}
    save(writer, gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, config["num_hidden_layers"]), tensors)


def is_for_vision(tensor: str) -> bool:
    return "vision_model" in tensor or "connector" in tensor


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_language_model(CHAT, folder / "chat.gguf")
    write_language_model(VISION, folder / "vision.gguf")
    write_image_encoder(VISION, folder / "image-encoder.gguf")
