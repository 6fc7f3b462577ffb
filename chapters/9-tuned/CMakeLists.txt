course_add_chapter(
    TITLE "the tuned select"
    EXERCISES lines.cu "one cache line per tile state"
              shared.cu "a tile in shared memory"
              packed.cu "pack while looking back"
              bulk.cu "bulk copies with TMA"
    HOPPER
    SPOILERS shared.cu:after_shared.cuh shared.cu:after_packed.cuh
             shared.cu:device/load_part.cuh packed.cu:after_packed.cuh
    GIVEAWAYS lines.cu:chapters/8-look-back/kernels.cuh
    BENCH solution:268435456:1,50,99)
