file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
find_package(Threads REQUIRED)
course_add_program(test-libcompact SOURCES ${sources} LIBRARIES compact Threads::Threads)
set_source_files_properties(per_thread.cu PROPERTIES # what --default-stream per-thread defines
                            COMPILE_DEFINITIONS CUDA_API_PER_THREAD_DEFAULT_STREAM)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tests.h)
file(STRINGS tests.h rows REGEX "^    TEST\\(")
string(REGEX MATCHALL "\"[a-z-]+\"" names "${rows}")
string(REPLACE "\"" "" names "${names}")
list(REMOVE_ITEM names huge held-sms) # Only a GPU can run these.

# Each runs on the simulator twice: as a T4, which takes the portable path, and as an H100.
foreach(name IN LISTS names)
    add_test(NAME libcompact.portable.${name} COMMAND test-libcompact-sim ${name})
    add_test(NAME libcompact.hopper.${name} COMMAND test-libcompact-sim ${name})
    set_tests_properties(libcompact.portable.${name} PROPERTIES ENVIRONMENT COURSE_SIM_ARCH=75)
    set_tests_properties(libcompact.hopper.${name} PROPERTIES ENVIRONMENT COURSE_SIM_ARCH=90)
endforeach()

# All of them, and larger, where there is a GPU.
add_test(NAME libcompact.gpu COMMAND test-libcompact)
set_tests_properties(libcompact.gpu PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL TRUE)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS libcompact)
