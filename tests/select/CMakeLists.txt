add_executable(test-select-expression expression.c)
target_link_libraries(test-select-expression PRIVATE compact-select-expression course-sim)
add_test(NAME select.expression COMMAND test-select-expression)

add_test(NAME select.stdout COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/stdout.sh"
                                    "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")

add_executable(test-select-inputs inputs.c)
target_link_libraries(test-select-inputs PRIVATE course-npy)
add_test(NAME select.inputs COMMAND test-select-inputs)
set_tests_properties(select.inputs PROPERTIES FIXTURES_SETUP select-inputs)

# One test for each file that the table names or that is listed after the folder; a file without a
# case fails. They run on the GPU if there is one.
function(add_select_cases table folder)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(STRINGS ${table} files REGEX "^[^#]")
    list(TRANSFORM files REPLACE " .*" "")
    list(APPEND files ${ARGN})
    list(REMOVE_DUPLICATES files)
    foreach(file IN LISTS files)
        cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
        add_test(NAME select.${name}
                 COMMAND "${CMAKE_COMMAND}" -DPROGRAM=$<TARGET_FILE:compact-select>
                         "-DTABLE=${CMAKE_CURRENT_SOURCE_DIR}/${table}" "-DFOLDER=${folder}"
                         -DFILE=${file} -P "${CMAKE_CURRENT_SOURCE_DIR}/cases.cmake")
        set_tests_properties(select.${name} PROPERTIES FIXTURES_REQUIRED select-inputs)
    endforeach()
endfunction()

add_select_cases(generated.txt "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(select.pieces select.pieces-of-a-row PROPERTIES
                     ENVIRONMENT "COURSE_BACKEND=sim;COURSE_SIM_MEMORY_MIB=1")
if(COURSE_TEST_DATA)
    file(GLOB present RELATIVE "${COURSE_TEST_DATA}" "${COURSE_TEST_DATA}/*/*.npy")
    add_select_cases(data.txt "${COURSE_TEST_DATA}" ${present})
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS select)
