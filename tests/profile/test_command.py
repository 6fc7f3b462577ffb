"""./course profile, and ./course sim --counts."""

import re

import pytest

from support import course, exercises, solution, text_of, write
from teaching.manifest import ROOT

# Each kernel has one waste, which its name gives, on the line that ends with that name.
KERNELS = """
__global__ void loads(int *p) { p[threadIdx.x] = p[threadIdx.x * 8 + 4096]; } // loads
__global__ void lanes(int *p)
{
    for (int i = 0; i < 99 && threadIdx.x % 32 == 0; i++) p[999 + threadIdx.x] ^= i * p[i]; // lanes
}
__global__ void atomics(int *p) { atomicAdd(p, 1); } // atomics
__global__ void occupancy(int *p)
{
    // __shared__ in a comment is not the extern declaration
    extern __shared__ int held[]; // occupancy
    held[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    p[threadIdx.x] = held[threadIdx.x ^ 1];
}
int main(int, char **argv)
{
    int *p;
    cudaMalloc(&p, 65536), cudaMemset(p, 0, 65536);
    void (*kernels[])(int *) = {loads, lanes, atomics, occupancy};
    kernels[*argv[1] - '0']<<<1, 128, *argv[1] == '3' ? 40000 : 0>>>(p);
}
"""


def profile_starter(number, *options):
    starter = write("answer.cu", text_of(ROOT / exercises()[number].starter))
    return course(0, "profile", number, "--file", starter, *options)


def blamed(said, source):
    """The line that the largest waste names, and what it says of it."""
    line, waste = re.search(r"largest waste: \S+\.cu:(\d+) (.*)", said).groups()
    return source.splitlines()[int(line) - 1], waste


def totals(said):
    return {name: float(value) for name, value in re.findall(r"(?m)^  (\w+__\S+) +([\d.]+)$", said)}


@pytest.mark.parametrize(
    ("number", "code", "waste"),
    [
        ("B.2", "out[next++] =", "stores 15.4 sectors per request"),
        ("B.3", "tile[lane][row] =", "takes 32.0 wavefronts"),
        ("B.4", "__shared__", "occupancy to 31%, by the SM's limit on shared memory"),
    ],
)
def test_it_points_at_the_guilty_line(number, code, waste):
    said = profile_starter(number).says("yours", "the solution", "no time: that needs a GPU")
    line, sentence = blamed(said, text_of("answer.cu"))
    assert code in line
    assert waste in sentence
    said.says(line.strip() if number != "B.4" else "45188 bytes").lacks("microseconds", "GB/s")
    course(0, "profile", number, "--solution").says("largest waste: none")


def test_its_counts_are_those_that_nsight_compute_gave_on_an_h100():
    counts = totals(profile_starter("B.3", "--n=1048576"))
    assert counts["l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum"] == 131072
    assert counts["l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"] == pytest.approx(94199, 0.01)
    assert counts["derived__memory_l1_wavefronts_shared_excessive"] == 2031616


def test_any_program_gets_the_same_form():
    course(0, "sim", "-o", "program", write("kernels.cu", KERNELS))
    for number, name in enumerate(("loads", "lanes", "atomics", "occupancy")):
        said = course(0, "shell", "-c", f"./program {number}", COURSE_SIM_COUNTS=1)
        line, sentence = blamed(said, KERNELS)
        assert line.endswith(name)
        assert name in sentence


@pytest.mark.parametrize(
    ("gpu", "occupancy"),
    [("T4", "12.5%, or 1"), ("a100", "18.8%, or 3"), ("RTX4090", "16.7%, or 2")],
)
def test_occupancy_is_for_the_named_gpu(gpu, occupancy):
    profile_starter("B.4", "--for", gpu).says(f"on the {gpu.upper()}: {occupancy} block")


def test_launches_of_one_kernel_are_added_up():
    said = course(0, "sim", "--counts", ROOT / "solutions/4-stable/standalone.cu", "5000")
    assert re.findall(r"(\w+)_kernel: .*, in 12 launches", said) == ["count", "scan", "scatter"]


def test_what_cannot_be_profiled():
    course(1, "profile", "0.1").says("plain C")
    course(0, "profile", "B.1", "--solution").says("launched no kernel")
    course(2, "profile", "B.2", "--solution", "--for=GTX").says("no GPU 'GTX'", "H100, A100")
    wrong = write("wrong.cu", solution("1.2").replace("atomicAdd(count, 1)", "(*count)++"))
    course(1, "profile", "1.2", "--file", wrong).says("race", "right results").lacks("waste")
