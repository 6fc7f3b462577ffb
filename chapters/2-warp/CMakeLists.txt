course_add_chapter(
    TITLE "one atomic a warp"
    EXERCISES scan.cu "a shuffle scan"
              pack.cu "ranks from a ballot"
              select.cu "one atomic a warp"
    SOURCES unmerged.cu
    SPOILERS scan.cu:device/warp.cuh pack.cu:device/warp.cuh
    BENCH solution:268435456:1,50,99)
