add_executable(test-select-expression expression.c)
target_link_libraries(test-select-expression PRIVATE compact-select-expression course-sim)
add_test(NAME select.expression COMMAND test-select-expression)
set_tests_properties(select.expression PROPERTIES LABELS select)

# The files that generated.txt is about are part of the build.
add_executable(test-select-inputs inputs.c)
target_link_libraries(test-select-inputs PRIVATE course-npy)
add_custom_command(TARGET test-select-inputs POST_BUILD COMMAND test-select-inputs)
