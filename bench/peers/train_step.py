"""Times a training step of nn.GRU with a linear head, under each thread count and form of the optimiser."""

import json
import sys
import time

import torch

OPTIMIZERS = {"adam": torch.optim.Adam, "sgd": torch.optim.SGD}


def time_steps(request, threads, fused):
    """Milliseconds per step in each round. The first round warms up and is dropped."""
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    shape, batch = request["shape"], request["batchSize"]
    gru = torch.nn.GRU(shape["inputs"], shape["units"])
    head = torch.nn.Linear(shape["units"], shape["outputs"])
    parameters = [*gru.parameters(), *head.parameters()]
    optimizer = OPTIMIZERS[request["optimizer"]](parameters, lr=request["learningRate"], fused=fused)
    # Made ahead and time-major, so that PyTorch pays nothing for loading or shuffling.
    batches = [
        (torch.rand(shape["steps"], batch, shape["inputs"]), torch.rand(batch, shape["outputs"]))
        for _ in range(request["batches"])
    ]

    def run_round():
        start, steps = time.perf_counter(), 0
        while (elapsed_ms := 1000 * (time.perf_counter() - start)) < request["roundMs"]:
            inputs, targets = batches[steps % len(batches)]
            optimizer.zero_grad()
            _, state = gru(inputs)
            torch.nn.functional.mse_loss(head(state[0]), targets).backward()
            optimizer.step()
            steps += 1
        return elapsed_ms / steps

    run_round()
    return [run_round() for _ in range(request["rounds"])]


def main():
    request = json.load(sys.stdin)
    runs = [
        {"threads": threads, "fusedOptimizer": fused, "stepMs": time_steps(request, threads, fused)}
        for threads in request["threadCounts"]
        for fused in (False, True)
    ]
    print(json.dumps({"version": torch.__version__, "runs": runs}))


if __name__ == "__main__":
    main()
