# Other people's .npy files, which the repo does not hold. Without them, their tests are left out.
set(COURSE_TEST_DATA "$ENV{COURSE_TEST_DATA}"
    CACHE PATH "The files of tests/select/data.txt, or nothing")
if(COURSE_TEST_DATA AND NOT IS_DIRECTORY "${COURSE_TEST_DATA}")
    message(FATAL_ERROR " ${COURSE_TEST_DATA} is no folder; -DCOURSE_TEST_DATA= does without it")
endif()
