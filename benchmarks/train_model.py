"""Fine-tunes the model grader's entailment model, and writes its adapter. It needs torch.

python benchmarks/train_model.py DATA WORK [--steps N] [--start ADAPTER]

DATA holds the folders faq/ and labelled/. WORK gets a checkpoint every few minutes, and a second call
goes on from it.
"""

import argparse
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from finetuning.examples import Example, Examples
from finetuning.loss import losses_of
from finetuning.network import Network
from safetensors.torch import load_file, save_file

from ragcheck.facts.model.hub import TOKENIZER, WEIGHTS, model_folder
from ragcheck.facts.model.lines import LineCutter

STEP_TOKENS = 2400
WARM_UP_STEPS = 30
RATES = {"layers": 7e-4, "hints": 1.5e-3, "token": 1e-3, "window": 4e-4}  # by a parameter's first name
AVERAGING = 0.01  # the adapter is a moving average of the steps
KEPT = 0.35  # of the adapter that it started from: the blend errs less than either
SAVE_EVERY = 50
LEARNT = 0.06  # an example with less loss is not worth the time of its gradient


def gradients_of(network: Network, example: Example) -> tuple[tuple, dict[str, float]]:
    found = network(torch.from_numpy(example.input.ids), torch.from_numpy(example.input.hints))
    losses = losses_of(example, *found)
    total, parameters = sum(losses.values()), list(network.parameters())
    gradients = torch.autograd.grad(total, parameters, materialize_grads=True) if total > LEARNT else ()
    return gradients, {name: loss.item() for name, loss in losses.items()}


def batch_of(examples: Examples) -> list[Example]:
    batch: list[Example] = []
    while sum(len(example.input.ids) for example in batch) < STEP_TOKENS:
        batch += examples.draw()
    return sorted(batch, key=lambda example: -len(example.input.ids))


def share_of_rate(step: int, steps: int) -> float:
    """Level, between a short rise and a fall over the last two fifths."""
    return min(1.0, (step + 1) / WARM_UP_STEPS, 0.05 + (steps - step) / (0.4 * steps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--start", type=Path, help="an adapter to start from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--float32", action="store_true", help="for a processor without bfloat16")
    arguments = parser.parse_args()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)  # each thread takes whole examples
    folder = model_folder()
    network = Network(folder / WEIGHTS, torch.float32 if arguments.float32 else torch.bfloat16)
    start = load_file(arguments.start) if arguments.start else {}
    if start:
        network.load_state_dict(start)
    named = dict(network.named_parameters())
    groups = [{"params": [p for name, p in named.items() if name.startswith(first)]} for first in RATES]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02)
    average, first_step = {name: p.detach().clone() for name, p in named.items()}, 0
    checkpoint = arguments.work / "checkpoint.pt"
    arguments.work.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        weights, state, average, first_step = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(state)
    examples = Examples(arguments.data, LineCutter(folder / TOKENIZER), arguments.seed + first_step)
    seen: defaultdict[str, list[float]] = defaultdict(list)
    with ThreadPoolExecutor(arguments.threads) as pool:
        batch = pool.submit(batch_of, examples)
        for step in range(first_step, arguments.steps):
            working = pool.map(lambda example: gradients_of(network, example), batch.result())
            batch = pool.submit(batch_of, examples)  # for the thread that is done first
            outcomes = list(working)
            taken = [gradients for gradients, _ in outcomes if gradients]
            for parameter, *parts in zip(named.values(), *taken, strict=True):
                parameter.grad = sum(parts, torch.zeros_like(parameter)) / 8
            torch.nn.utils.clip_grad_norm_(named.values(), 5.0)
            for group, rate in zip(optimiser.param_groups, RATES.values(), strict=True):
                group["lr"] = rate * share_of_rate(step, arguments.steps)
            optimiser.step()
            for name, parameter in named.items():
                average[name].lerp_(parameter.detach(), max(AVERAGING, 8 / (step + 8)))
            for name, loss in (pair for _, losses in outcomes for pair in losses.items()):
                seen[name].append(loss)
            if (step + 1) % SAVE_EVERY == 0 or step + 1 == arguments.steps:
                torch.save(
                    (network.state_dict(), optimiser.state_dict(), average, step + 1), f"{checkpoint}.new"
                )
                Path(f"{checkpoint}.new").replace(checkpoint)
                blend = {name: t.lerp(start.get(name, t).float(), KEPT).half() for name, t in average.items()}
                save_file(blend, arguments.work / "adapter.safetensors")
                means = ", ".join(f"{name} {np.mean(losses):.3f}" for name, losses in seen.items())
                print(f"{time.strftime('%H:%M')} step {step + 1}: {means}", flush=True)
                seen.clear()


if __name__ == "__main__":
    main()
