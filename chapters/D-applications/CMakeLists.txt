course_add_chapter(
    TITLE "applications"
    EXERCISES frontier.cu "a breadth-first search"
              paths.cu "a wavefront path tracer"
    SOURCES search.c render.c bmp.c uncompacted.cu
    SOLUTION_SOURCES with_cub.cu
    EXAMPLES table.cu from_torch.py
    LIBCOMPACT
    BENCH solution:16777216 table:16777216)
