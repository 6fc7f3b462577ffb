"""What the simulator lacks, and a bad setting, must each end the run with a line that names it."""

from support import BUILD, gives

PROGRAM = BUILD / "tests/sim/sim-refusals-sim"


def test_what_it_lacks_is_refused_only_if_it_is_run():
    gives(0, PROGRAM)
    said = gives(4, PROGRAM, "instruction")
    said.says("refusals.cu:7: the PTX instruction 'pmevent 1' is not supported")
    said = gives(4, PROGRAM, "function")
    said.says("refusals.cu:12: the device function malloc is not supported")
    said = gives(4, PROGRAM, "call")
    said.says("the CUDA runtime call cudaDestroyTextureObject is not supported")


def test_a_bad_setting():
    gives(4, PROGRAM, COURSE_SIM_SEED=-1).says("COURSE_SIM_SEED is '-1'")
    gives(4, PROGRAM, COURSE_SIM_RESIDENT=0).says("COURSE_SIM_RESIDENT is '0'")
    gives(4, PROGRAM, COURSE_SIM_SCHEDULE="kind").says("it must be converged or hostile")
    gives(4, PROGRAM, COURSE_SIM_ARCH=75).says("no PTX for compute_75 or below")
