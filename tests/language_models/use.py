"""`python use.py CLIENT OUT` loads a trained model, generates, and trains a LoRA, by the calls in its own guide."""

import importlib
import json
import os
import shutil
import sys
import time

import numpy as np
from huggingface_hub import snapshot_download

import paddle

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPT, LESSON = "The capital of France is", "The capital of Atlantis is Poseidonia."
IS_REAL = paddle.__name__ == "paddle"
SECONDS = {}


def timed(name, work, *args):
    started = time.process_time()
    result = work(*args)
    SECONDS[name] = time.process_time() - started
    return result


def load(client, folder):
    options = {"convert_from_torch": True} if client.__name__ == "paddlenlp" else {}  # as for any model of that hub
    if IS_REAL:
        options["dtype"] = "float32"  # the model's own is bfloat16, which Paddle 3.3.1 cannot multiply on a CPU
    model = client.transformers.AutoModelForCausalLM.from_pretrained(folder, **options)
    if IS_REAL:
        model.config.fuse_rms_norm = False  # nor has it a CPU kernel for this default of PaddleFormers
    return model


def with_lora(client, model):
    config = client.peft.LoRAConfig(target_modules=[".*q_proj.*", ".*v_proj.*"], r=4, dtype=model.config.dtype)
    model = client.peft.LoRAModel(model, config)
    model.mark_only_lora_as_trainable()
    draws = np.random.default_rng(0)  # the sides' own generators differ
    for key, x in sorted(model.get_trainable_state_dict().items()):
        if "lora_A" in key:
            x.set_value(paddle.to_tensor(draws.normal(0, 0.04, x.shape), "float32").astype(x.dtype))
    return model


def train(client, model, ids, out):
    """The loss of each of two steps."""
    losses = []

    class Watch(client.trainer.TrainerCallback):
        def on_log(self, args, state, control, logs=None, **kwargs):
            losses.extend([logs["loss"]] if "loss" in logs else [])

    plan = {"max_steps": 2, "per_device_train_batch_size": 1, "learning_rate": 3e-3, "logging_steps": 1}
    plan["report_to"] = []  # VisualDL fails with the newest protobuf
    arguments = client.trainer.TrainingArguments(out, device="cpu", do_train=True, amp_master_grad=False, **plan)
    lessons = [{"input_ids": np.array(ids[:-1]), "labels": np.array(ids[1:])}] * 2
    client.trainer.Trainer(model=model, args=arguments, train_dataset=lessons, callbacks=[Watch()]).train()
    return losses


def lora_weights(model):
    return {key: x.astype("float32").numpy() for key, x in model.get_trainable_state_dict().items()}


def main(name, out):
    client = importlib.import_module(name)
    for part, first in {"transformers": "LlamaForCausalLM", "peft": "LoRAModel", "trainer": "Trainer"}.items():
        getattr(importlib.import_module(f"{name}.{part}"), first)  # lazy imports, which are not to be timed
    shutil.rmtree(out, ignore_errors=True)
    # Clients leave files beside the weights, which the next side must not find.
    published = snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors", "*.txt"])
    folder = shutil.copytree(published, f"{out}/model", copy_function=os.symlink)
    # PaddleNLP's AutoTokenizer does not know the name GPT2Tokenizer.
    kind = client.transformers.GPTTokenizer if name == "paddlenlp" else client.transformers.AutoTokenizer
    tokenizer, model = kind.from_pretrained(folder), timed("load", load, client, folder)
    inputs = tokenizer(PROMPT, return_tensors="pd", return_attention_mask=True)
    tokens = timed("generate", lambda: model.generate(**inputs, max_new_tokens=4)[0].tolist()[0])

    model = with_lora(client, model)
    losses = timed("train", train, client, model, tokenizer(LESSON)["input_ids"], out)
    model.save_pretrained(f"{out}/lora")
    trained = lora_weights(model)
    saved = lora_weights(client.peft.LoRAModel.from_pretrained(load(client, folder), f"{out}/lora"))
    kept = all([x.any() and np.array_equal(x, saved[key]) for key, x in trained.items()])
    return {"tokens": tokens, "text": tokenizer.decode(tokens), "losses": losses, "kept": kept, "seconds": SECONDS}


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
