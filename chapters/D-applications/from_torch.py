"""A worked example: a CUDA graph that drops a batch's finished sequences after each step.

To run it: ./course run D --example from_torch
"""

import sys

import libcompact

try:
    import torch
except ImportError:
    sys.exit("error: this example needs PyTorch (pip install torch) and an NVIDIA GPU")
if not torch.cuda.is_available():
    sys.exit("error: this example needs an NVIDIA GPU, and a PyTorch that was built for CUDA")

BATCH, WIDTH, STEPS = 1024, 512, 20
torch.manual_seed(1)
states = torch.randn(BATCH, WIDTH, device="cuda")
tokens_left = torch.randint(1, 2 * STEPS, (BATCH,), device="cuda")
expected = states[tokens_left > STEPS] * 0.5**STEPS

graph = torch.cuda.CUDAGraph()
with torch.cuda.graph(graph):  # states[mask] cannot be captured: it waits for the count.
    stepped = states * 0.5, tokens_left - 1  # In place of a model.
    kept, live = libcompact.select(stepped, stepped[1] > 0, size=BATCH)
    states.copy_(kept[0])  # The live rows are first, and the padding has no tokens left.
    tokens_left.copy_(kept[1])

for _ in range(STEPS):
    graph.replay()

count = int(live)  # The only wait for the GPU.
if not torch.equal(states[:count], expected):
    sys.exit("error: the live sequences differ from PyTorch's")
print(f"After {STEPS} steps, {count} of {BATCH} sequences are live, as PyTorch says.")
