# course_add_pytest(NAME file [argument...]): a test that runs pytest, which set-up installs.
function(course_add_pytest name file)
    cmake_path(ABSOLUTE_PATH file)
    # A folder may need more packages, which must not hold up the others on a machine with no network.
    cmake_path(GET file PARENT_PATH packages)
    if(NOT EXISTS "${packages}/requirements.txt")
        set(packages "${PROJECT_SOURCE_DIR}/tests")
    endif()
    add_test(NAME ${name} COMMAND sh "${PROJECT_SOURCE_DIR}/common/course/setup.sh" python
                                  "${packages}" pytest "${file}" ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT "COURSE_BUILD_DIR=${PROJECT_BINARY_DIR}")
endfunction()

# tests/PART/test_NAME.py becomes the test PART.NAME, with the label PART.
function(course_add_pytests)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/*/test_*.py")
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/(.*)/test_(.*)\\.py" "\\1.\\2" name "${file}")
        cmake_path(GET name STEM part)
        course_add_pytest(${name} "${file}")
        set_tests_properties(${name} PROPERTIES LABELS ${part})
    endforeach()
endfunction()
