add_custom_target(teaching-tests ALL)

# The selects of chapters 2 and 3 must also pass with the headers that stand in for the answers.
set(CMAKE_CUDA_ARCHITECTURES 75-virtual)
foreach(folder 2-warp 3-block)
    string(SUBSTRING ${folder} 0 1 chapter)
    set(name stand-in-${chapter})
    add_library(${name} OBJECT "${PROJECT_SOURCE_DIR}/solutions/${folder}/select.cu")
    target_include_directories(${name} PRIVATE
        "${PROJECT_SOURCE_DIR}/common/teaching/stand-ins/${chapter}"
        "${PROJECT_SOURCE_DIR}/chapters/${folder}")
    target_link_libraries(${name} PRIVATE course-common)
    course_link_simulator_twin(${name} ${name} chapter${chapter}-select-check)
    add_dependencies(teaching-tests ${name}-sim)
    add_test(NAME teaching.${name} COMMAND ${name}-sim --pattern all)
endforeach()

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
