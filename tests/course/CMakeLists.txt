# For test_driver.py.
add_library(course-old-driver MODULE old_driver.c)
set_target_properties(course-old-driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
                                                   LIBRARY_OUTPUT_DIRECTORY old-driver)
course_add_program(new-toolkit SOURCES new_toolkit.c)
