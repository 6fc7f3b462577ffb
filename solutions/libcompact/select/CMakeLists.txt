# Apart from the program, for its test and its fuzzer.
add_library(compact-select-expression STATIC expression.c parser.c)
target_include_directories(compact-select-expression PUBLIC .)
target_link_libraries(compact-select-expression PUBLIC compact course-npy)

course_add_program(compact-select SOURCES filter.c main.c pieces.c plan.c
                   LIBRARIES compact-select-expression)
