"""Pieces a second beside the baseline, in one run, and the peak memory of `mansard generate`."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import mansard

PROMPTS = ("little cottage", "mansion, multi-story, flat roof, lots of windows", "huge castle, five storeys")
_TOKENS_PER_PIECE = 5
_POSITION = 2000
# Run in a fresh, small process: a child's peak counts that of the process it was forked from.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10))"
)


def rate(work: Callable[[], float]) -> float:
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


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
    def decode(tokens: int) -> float:
        for _ in range(tokens):
            model(torch.zeros(2, 1, dtype=torch.long), past_key_values=cache)
        return tokens / _TOKENS_PER_PIECE

    decode(3)
    return max(rate(lambda: decode(10)) for _ in range(3))


def command(prompt: str, folder: Path, count: int) -> list[str]:
    return [sys.executable, "-m", "mansard", "generate", prompt, "-o", str(folder), "--count", str(count)]


def by_command(prompt: str, count: int) -> float:
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(command(prompt, Path(folder), count), check=True, capture_output=True)
        seconds = time.perf_counter() - start
        return sum(len(mansard.read_building(path).pieces) for path in Path(folder).iterdir()) / seconds


def by_operator(prompt: str, count: int) -> float:
    import bpy

    def work() -> float:
        for seed in range(count):
            bpy.context.scene.mansard.prompt, bpy.context.scene.mansard.seed = prompt, seed
            bpy.ops.mansard.generate()
        return len(bpy.data.objects) - count

    bpy.ops.wm.read_homefile(use_empty=True)
    return rate(work)


def by_api(prompt: str, count: int) -> float:
    return rate(lambda: sum(len(mansard.generate(prompt, seed).building.pieces) for seed in range(count)))


def main() -> None:
    reference = baseline()
    print(f"Baseline: {reference:.2f} pieces/s\n")
    mansard.register()
    mansard.generate("house")
    print("| Prompt | Mean pieces | API, warm | Operator | Command, one | Command, 20 | Peak memory |")
    print("|---|---|---|---|---|---|---|")
    for prompt in PROMPTS:
        pieces = sum(len(mansard.generate(prompt, seed).building.pieces) for seed in range(10)) // 10
        rates = (by_api(prompt, 10), by_operator(prompt, 5), by_command(prompt, 1), by_command(prompt, 20))
        with TemporaryDirectory() as folder:
            peak = float(subprocess.check_output([sys.executable, "-c", _PEAK, *command(prompt, Path(folder), 10)]))
        cells = " | ".join(f"{each:,.0f}/s, {each / reference:,.0f}x" for each in rates)
        print(f"| {prompt} | {pieces:,} | {cells} | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
