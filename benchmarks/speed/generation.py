"""Pieces a second beside the baseline."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import bpy
from timing import command, seconds, table

import mansard

PROMPTS = ("a tiny woodcutter's hut", "brick town hall, three floors", "vast fortress with towers, five storeys")
_TOKENS_PER_PIECE = 5
_POSITION = 2000
_SEEDS = range(4100, 4110)


@cache
def baseline() -> float:
    """transformers' Llama in the shape of the paper's 312M model, fp32, batch 2 for guidance, at position 2,000."""
    import torch
    from transformers import DynamicCache, LlamaConfig, LlamaForCausalLM

    shape = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 2816}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=214, max_position_embeddings=6000, **shape)).eval()
    cache = DynamicCache()
    for layer in range(24):
        cache.update(torch.randn(2, 16, _POSITION, 64), torch.randn(2, 16, _POSITION, 64), layer)

    @torch.inference_mode()
    def decode(tokens: int) -> None:
        for _ in range(tokens):
            model(torch.zeros(2, 1, dtype=torch.long), past_key_values=cache)

    decode(3)
    return 8 / _TOKENS_PER_PIECE / seconds(lambda: decode(8), 3)


def _row(prompt: str, folder: Path) -> Iterator[str]:
    def by_operator() -> None:
        for seed in _SEEDS:
            bpy.context.scene.mansard.prompt, bpy.context.scene.mansard.seed = prompt, seed
            bpy.ops.mansard.generate()
            bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])

    bpy.ops.wm.read_homefile(use_empty=True)
    sizes: list[int] = []
    by_api = seconds(lambda: sizes.extend(len(mansard.generate(prompt, seed).building.pieces) for seed in _SEEDS))
    rates = [sum(sizes) / by_api, sum(sizes) / seconds(by_operator)]
    for count in (1, 20):
        taken, peak = command("generate", prompt, "-o", folder, "--count", count, "--seed", _SEEDS[0])
        rates.append(sum(len(mansard.read_building(path).pieces) for path in folder.iterdir()) / taken)
    yield from (prompt, f"{sum(sizes) // len(sizes):,}")
    yield from (f"{rate:,.0f}/s, {rate / baseline():,.0f}x" for rate in rates)
    yield f"{peak:.0f} MB"


def run(folder: Path) -> None:
    print(f"Baseline: {baseline():.2f} pieces/s")
    mansard.generate("house")
    table(
        ("Prompt", "Mean pieces", "API, warm", "Operator", "Command, one", "Command, 20", "Peak memory"),
        (_row(prompt, folder / str(number)) for number, prompt in enumerate(PROMPTS)),
    )
