"""A random-weight GGUF model with the architecture, vocabulary and chat template of Qwen3."""

import math
import os
import random
import struct
from pathlib import Path

UINT32, INT32, FLOAT32, STRING, ARRAY = 4, 5, 6, 8, 9
FORMATS = {UINT32: "<I", INT32: "<i", FLOAT32: "<f", 7: "<?"}
WIDTH, ALIGNMENT = 32, 32
THINK, USER_DEFINED = 151667, 4


def llama_models():
    return Path(os.environ["LLAMA_SOURCE"]) / "models"


def qwen3_template():
    return (llama_models() / "templates/Qwen-Qwen3-0.6B.jinja").read_text()


def read_value(file, kind):
    if kind == STRING:
        return file.read(*struct.unpack("<Q", file.read(8)))
    if kind == ARRAY:
        inner, count = struct.unpack("<IQ", file.read(12))
        return inner, [read_value(file, inner) for _ in range(count)]
    return struct.unpack(FORMATS[kind], file.read(struct.calcsize(FORMATS[kind])))[0]


def pack(kind, value):
    if kind == STRING:
        return struct.pack("<Q", len(value)) + value
    if kind == ARRAY:
        inner, items = value
        return struct.pack("<IQ", inner, len(items)) + b"".join(pack(inner, v) for v in items)
    return struct.pack(FORMATS[kind], value)


def tokenizer():
    """Qwen2's, which Qwen3 extends with its thinking marks."""
    fields = {}
    with (llama_models() / "ggml-vocab-qwen2.gguf").open("rb") as file:
        for _ in range(struct.unpack("<4sIQQ", file.read(24))[3]):
            key, kind = read_value(file, STRING).decode(), read_value(file, UINT32)
            fields[key] = kind, read_value(file, kind)
    _, (_, tokens) = fields["tokenizer.ggml.tokens"]
    _, (_, types) = fields["tokenizer.ggml.token_type"]
    tokens[THINK : THINK + 2] = b"<think>", b"</think>"
    types[THINK : THINK + 2] = USER_DEFINED, USER_DEFINED
    fields["tokenizer.ggml.eos_token_id"] = UINT32, tokens.index(b"<|im_end|>")
    return {key: value for key, value in fields.items() if key.startswith("tokenizer.")}, len(
        tokens
    )


def padded(data):
    return data + bytes(-len(data) % ALIGNMENT)


def gguf(fields, shapes):
    """Matrices are small random halves, and norms are ones."""
    small = bytes(byte & 0x87 | 0x28 for byte in range(256))
    noise = random.Random(1)
    head, data = struct.pack("<4sIQQ", b"GGUF", 3, len(shapes), len(fields)), b""
    for key, (kind, value) in fields.items():
        head += pack(STRING, key.encode()) + pack(UINT32, kind) + pack(kind, value)
    for name, shape in shapes.items():
        matrix = len(shape) == 2
        head += pack(STRING, f"{name}.weight".encode())
        head += struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, matrix, len(data))
        size = math.prod(shape)
        data += noise.randbytes(2 * size).translate(small) if matrix else pack(FLOAT32, 1) * size
    return padded(head) + data


def tiny_qwen(template):
    fields, vocabulary = tokenizer()
    fields["tokenizer.chat_template"] = STRING, template.encode()
    fields["general.architecture"] = STRING, b"qwen3"
    fields["qwen3.attention.layer_norm_rms_epsilon"] = FLOAT32, 1e-6
    sizes = {"block_count": 1, "context_length": 4096, "attention.head_count": 1}
    sizes |= {"embedding_length": WIDTH, "feed_forward_length": WIDTH}
    fields |= {f"qwen3.{key}": (UINT32, size) for key, size in sizes.items()}
    shapes = {"token_embd": (WIDTH, vocabulary), "output_norm": (WIDTH,)}
    for name in ("attn_norm", "attn_q_norm", "attn_k_norm", "ffn_norm"):
        shapes[f"blk.0.{name}"] = (WIDTH,)
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        shapes[f"blk.0.{name}"] = (WIDTH, WIDTH)
    return gguf(fields, shapes)
