"""Fills in the token ids and float32 vector of each text in reference.json, using ONNX Runtime.

Usage: python reference.py MODEL.onnx VOCAB.txt, with onnx/model.onnx of Xenova/all-MiniLM-L6-v2 on huggingface.co.
Needs numpy, onnxruntime and tokenizers.
"""

import base64
import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from tokenizers import BertWordPieceTokenizer  # type: ignore[import-untyped]


def main(model: str, vocabulary: str) -> None:
    session = onnxruntime.InferenceSession(model)
    tokenizer = BertWordPieceTokenizer(vocabulary)
    tokenizer.enable_truncation(128)
    path = Path(__file__).with_name("reference.json")
    lines = []
    for case in json.loads(path.read_text()):
        ids = np.array([tokenizer.encode(case["text"]).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, inputs)[0][0].mean(0)
        vector = base64.b64encode((mean / np.linalg.norm(mean)).astype("<f4").tobytes()).decode()
        lines.append(json.dumps({"text": case["text"], "ids": ids[0].tolist(), "vector": vector}))
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
