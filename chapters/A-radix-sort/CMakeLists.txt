course_add_chapter(
    TITLE "radix sort"
    EXERCISES split.cu "a split by one bit"
              passes.cu "a sort from splits"
              library.cu "CUB's radix sort"
    SOURCES keys.c
    EXAMPLES forms.cu
    BENCH solution:65536 solution:16777216 forms:65536 forms:16777216)
