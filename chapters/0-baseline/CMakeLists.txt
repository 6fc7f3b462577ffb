course_add_chapter(
    TITLE "the baseline, in plain C"
    EXERCISES serial.c "one loop"
              steps.c "flags, scan and scatter"
    BENCH solution:268435456:1,50,99)
