"""Makes the folder that the method `meaning` reads, from the model's published safetensors.

    pip install torch transformers onnx onnxruntime
    python scripts/make-meaning-model.py DIR
"""

import argparse
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
INPUTS = ["input_ids", "attention_mask"]


def make_folder(source: str, folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForSequenceClassification.from_pretrained(source, use_safetensors=True).eval()
    example = tokenizer("The sky is blue.", "The sky has a colour.", return_tensors="pt")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        full_precision = Path(scratch, "model.onnx")
        torch.onnx.export(
            model,
            tuple(example[name] for name in INPUTS),
            full_precision,
            input_names=INPUTS,
            output_names=["logits"],
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in INPUTS},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(
            full_precision, folder / "model.onnx", weight_type=QuantType.QUInt8, per_channel=True
        )
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder to write")
    parser.add_argument("--source", default=MODEL, help="the model's name, or a folder with it")
    arguments = parser.parse_args()
    make_folder(arguments.source, arguments.folder)
    print(f"The model is in {arguments.folder}.")
