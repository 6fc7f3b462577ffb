add_custom_target(teaching-tests ALL)

set(CMAKE_CUDA_ARCHITECTURES 75-virtual)

# Each demonstration must print what the lecture is about.
function(test_demonstration name pattern)
    add_library(demo-${name} OBJECT "${PROJECT_SOURCE_DIR}/docs/teaching/demos/${name}.cu")
    course_link_simulator_twin(demo-${name} demo-${name})
    add_dependencies(teaching-tests demo-${name}-sim)
    add_test(NAME teaching.demo.${name} COMMAND demo-${name}-sim)
    set_tests_properties(teaching.demo.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()
test_demonstration(lost_update ": race: .*counted to [0-9]\n")
test_demonstration(missing_barrier ": race: .*read 42|read 42.*: race: ")
test_demonstration(waiting_blocks ": deadlock: .*blocks cannot start")
