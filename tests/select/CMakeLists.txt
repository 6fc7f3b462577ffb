add_executable(test-select-expression expression.c)
target_link_libraries(test-select-expression PRIVATE compact-select-expression course-sim)
add_test(NAME select.expression COMMAND test-select-expression)
set_tests_properties(select.expression PROPERTIES LABELS select)
