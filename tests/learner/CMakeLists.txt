add_test(NAME learner.program
         COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/program.sh" $<TARGET_FILE:chapter1-solution>
                 "${CMAKE_CURRENT_BINARY_DIR}/program")
set_tests_properties(learner.program PROPERTIES ENVIRONMENT COURSE_BACKEND=sim)
