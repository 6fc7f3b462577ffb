# Each script takes the checkout and the build folder.
foreach(name commands driver requirements setup)
    add_test(NAME course.${name}
             COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh"
                     "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(course.${name} PROPERTIES LABELS course TIMEOUT 300
                         ENVIRONMENT "CMAKE=${CMAKE_COMMAND}")
endforeach()

add_library(course-old-driver MODULE old_driver.c)
set_target_properties(course-old-driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
                                                   LIBRARY_OUTPUT_DIRECTORY old-driver)

course_add_program(new-toolkit SOURCES new_toolkit.c)
add_test(NAME course.new-toolkit COMMAND new-toolkit-sim)
set_tests_properties(course.new-toolkit PROPERTIES LABELS course
                     PASS_REGULAR_EXPRESSION "CUDA error 222.: the CUDA toolkit is newer than the driver")
