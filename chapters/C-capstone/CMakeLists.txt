course_add_chapter(
    TITLE "the capstone"
    EXERCISES select.cu "your own select"
              runs.cu "run-length encoding"
    RIVAL with_cub.cu
    CAPSTONE
    HOPPER
    BENCH solution:268435456)
