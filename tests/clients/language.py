"""PaddleNLP: small encoders train, save and reload, and small decoders generate."""

import tempfile

import numpy as np
from paddlenlp import datasets, trainer, transformers

import paddle
from clients.steps import gradients, labelled

SIZES = {"vocab_size": 120, "hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
SIZES |= {"intermediate_size": 128, "max_position_embeddings": 64}
NO_DROPOUT = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}


def tokens(*shape):
    return paddle.to_tensor(np.random.default_rng(0).integers(3, 120, shape))


def train_save_and_reload(model):
    text, labels = tokens(8, 24), tokens(8) % 2
    text[:4, 16:] = 0
    schedule = transformers.LinearDecayWithWarmup(1e-3, 20, 2)
    clip = paddle.nn.ClipGradByGlobalNorm(1.0)
    optimizer = paddle.optimizer.AdamW(schedule, parameters=model.parameters(), grad_clip=clip)
    losses, results = [], {}
    for _ in range(20):
        loss, _ = model(text, labels=labels)
        loss.backward()
        results = results or gradients(model)
        optimizer.step()
        optimizer.clear_grad()
        schedule.step()
        losses.append(loss.item())
    assert losses[-1] < losses[0], losses
    model.eval()
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        reloaded = type(model).from_pretrained(folder)
    reloaded.eval()
    np.testing.assert_array_equal(reloaded(text).numpy(), model(text).numpy())
    return results | {"losses": np.array(losses)} | labelled("reloaded", reloaded(text))


def differentiate_and_generate(model):
    text = tokens(2, 9)
    loss, logits = model(text[:, :-1], labels=text[:, 1:])[:2]
    loss.backward()
    results = labelled("output", [loss, logits]) | gradients(model)
    model.eval()
    searches = {"greedy_search": {}, "beam_search": {"num_beams": 3}, "sampling": {"top_k": 1}}
    for strategy, options in searches.items():
        found = model.generate(
            text, attention_mask=paddle.ones_like(text), max_new_tokens=12, decode_strategy=strategy, **options
        )
        results |= labelled(strategy, found)
    return results


def use_trainer(model):
    text = tokens(32, 16).numpy()
    examples = [{"input_ids": row, "labels": row[0] % 2} for row in text]
    with tempfile.TemporaryDirectory() as folder:
        settings = trainer.TrainingArguments(
            folder,
            device="cpu",
            per_device_train_batch_size=32,  # every example in each batch, since the sides shuffle differently
            max_steps=6,
            save_steps=3,
            learning_rate=1e-3,
            report_to="none",
        )
        examples = datasets.MapDataset(examples)
        runner = trainer.Trainer(model, args=settings, train_dataset=examples, eval_dataset=examples)
        losses = [runner.train().training_loss, runner.evaluate()["eval_loss"]]
        runner.train(resume_from_checkpoint=f"{folder}/checkpoint-3")
    return {"losses": np.array(losses)} | labelled("resumed", model(tokens(2, 9)))


def reload_in_other_ways(model):
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder, safe_serialization=True, max_shard_size="100KB")
        for options in [{}, {"low_cpu_mem_usage": True}, {"dtype": "float64"}]:
            reloaded = transformers.AutoModelForCausalLM.from_pretrained(folder, **options)
            reloaded.eval()
            results |= labelled(f"reloaded with {options}", reloaded(tokens(2, 9)))
    return results


def case(family, task, run, **options):
    def build():
        return getattr(transformers, family + task)(getattr(transformers, family + "Config")(**SIZES, **options))

    return f"{family} {run.__name__}", (build, run)


CASES = dict(
    [
        case("Ernie", "ForSequenceClassification", train_save_and_reload, **NO_DROPOUT),
        case("Bert", "ForSequenceClassification", train_save_and_reload, **NO_DROPOUT),
        case("GPT", "ForCausalLM", differentiate_and_generate, **NO_DROPOUT, eos_token_id=2, bos_token_id=1),
        case("Llama", "ForCausalLM", differentiate_and_generate),
        case("Ernie", "ForSequenceClassification", use_trainer, **NO_DROPOUT),
        case("Llama", "ForCausalLM", reload_in_other_ways),
    ]
)
