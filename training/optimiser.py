"""Muon at a chosen precision. torch's own is in bfloat16, which takes over half a second a step on a CPU without it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch

_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum, scaled so that it shares AdamW's learning rate."""

    def __init__(
        self, matrices: Iterable[torch.Tensor], lr: float, weight_decay: float, precision: torch.dtype
    ) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})
        self._precision = precision

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        a, b, c = _NEWTON_SCHULZ
        for group in self.param_groups:
            # Matrices of one shape go through together, lying on their long side.
            by_shape = defaultdict(list)
            for matrix in group["params"]:
                if not (state := self.state[matrix]):
                    state["momentum"] = torch.zeros_like(matrix)
                momentum = state["momentum"]
                pair = matrix, matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
                by_shape[tuple(sorted(matrix.shape))].append([x.T if x.shape[0] > x.shape[1] else x for x in pair])
            for (_, length), pairs in by_shape.items():
                x = torch.stack([update for _, update in pairs])
                x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)).to(self._precision)
                for _ in range(5):
                    gram = x @ x.mT
                    x = x.baddbmm(gram.baddbmm(gram, gram, beta=b, alpha=c), x, beta=a)
                for (matrix, _), update in zip(pairs, x, strict=True):
                    matrix.mul_(1 - group["lr"] * group["weight_decay"])
                    matrix.sub_(update, alpha=group["lr"] * 0.2 * length**0.5)
