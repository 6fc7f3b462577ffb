course_add_program(compact-select SOURCES expression.c filter.c main.c pieces.c plan.c
                   LIBRARIES compact course-npy)
