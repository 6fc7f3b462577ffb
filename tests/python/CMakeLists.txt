# The package's extension, linked with the simulator in place of the CUDA runtime.
if(TARGET compact-python)
    add_library(compact-python-sim MODULE $<TARGET_OBJECTS:compact-python>)
    target_link_libraries(compact-python-sim PRIVATE compact course-sim)
    add_dependencies(compact-python-sim compact-python)
    set_target_properties(compact-python-sim PROPERTIES PREFIX "" OUTPUT_NAME _core LINKER_LANGUAGE CXX)
endif()
