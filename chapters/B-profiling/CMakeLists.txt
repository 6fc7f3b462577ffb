course_add_chapter(
    TITLE "profiling"
    EXERCISES timer.cu "an honest timer"
              first.cu "the first slow select"
              second.cu "the second slow select"
              third.cu "the third slow select"
    FAULTY first.cu second.cu third.cu
    HOPPER
    BENCH solution:268435456)
