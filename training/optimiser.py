"""Muon in float32. torch's own works in bfloat16, which takes over half a second a step on a CPU without it."""

from collections.abc import Iterable
from typing import Any

import torch

_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum, scaled so that it shares AdamW's learning rate."""

    def __init__(self, matrices: Iterable[torch.Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        a, b, c = _NEWTON_SCHULZ
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
                tall = matrix.shape[0] > matrix.shape[1]
                x = (update.T if tall else update) / (update.norm() + 1e-7)
                for _ in range(5):
                    gram = x @ x.T
                    x = a * x + (b * gram + c * gram @ gram) @ x
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(x.T if tall else x, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)
