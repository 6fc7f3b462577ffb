# Lets `ctest` end with the diagnosis and the next step from this folder too.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/build/CTestTestfile.cmake")
    # The build may be an earlier release's, or have been copied here with the checkout.
    execute_process(COMMAND env COURSE_BUILD_DIR=build sh course manifest OUTPUT_QUIET
                    WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}")
    include("${CMAKE_CURRENT_LIST_DIR}/build/CTestCustom.cmake")
endif()
