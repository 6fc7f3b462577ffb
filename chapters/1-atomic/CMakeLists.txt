course_add_chapter(
    TITLE "one atomic an item"
    EXERCISES flags.cu "a first kernel"
              select.cu "one atomic an item"
    BENCH solution:268435456:1,50,99)
