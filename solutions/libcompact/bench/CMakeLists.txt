file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
list(FILTER sources EXCLUDE REGEX "/obstacle.c$")
course_add_program(bench-library SOURCES ${sources} LIBRARIES compact EXCLUDE_FROM_ALL)

add_executable(bench-obstacle EXCLUDE_FROM_ALL obstacle.c)
target_link_libraries(bench-obstacle PRIVATE course-backend-gpu)
