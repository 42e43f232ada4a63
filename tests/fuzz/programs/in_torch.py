"""Whether PyTorch refuses a program."""

import torch

from fuzz.programs.running import first_refusal, numbers, pattern


def _make(shape, seed, trains):
    return torch.tensor(numbers(shape, seed, "float64"), requires_grad=trains)


def _loss(*tensors):
    return sum(x.sum() for x in tensors)


def _gradient(y, x, creates):
    (grad,) = torch.autograd.grad(y, x, retain_graph=True, create_graph=creates, allow_unused=True)
    return x * 0 if grad is None else x * 0 + grad


def _stopped(x):
    """PyTorch has no `stop_gradient` for a tensor with a history, so another tensor on that memory stands in."""
    if x.is_leaf:
        return x.requires_grad_(False)
    stand_in = x.detach()
    stand_in.original = x
    return stand_in


def _resumed(x):
    return x.original if hasattr(x, "original") else x.requires_grad_()


_SCOPE = {"paddle": torch, "F": torch.nn.functional, "make": _make, "loss": _loss, "gradient": _gradient}
_SCOPE |= {"stopped": _stopped, "resumed": _resumed, "mask": lambda x: torch.tensor(pattern(x))}


def torch_refusal(program):
    """Only one that is about gradients or memory counts; any other would be a fault of the translation."""
    refusal = first_refusal(program.lines(for_torch=True), dict(_SCOPE))
    reasons = ("inplace", "in-place", "second time", "single memory location")
    return refusal if refusal and any(reason in refusal.error for reason in reasons) else None
