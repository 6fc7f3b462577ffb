file(GLOB sources CONFIGURE_DEPENDS src/*.c src/*.cu)
add_library(compact STATIC ${sources})
add_library(compact::compact ALIAS compact)
target_include_directories(compact PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common>") # for device/
target_link_libraries(compact PUBLIC CUDA::toolkit m)
set_target_properties(compact PROPERTIES POSITION_INDEPENDENT_CODE ON)
course_add_hopper_path(compact)

# In the course, each program brings its own CUDA runtime: the real one, or the simulator.
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(bench)
    add_subdirectory(select)
    include(package/install.cmake)
else()
    include(package/compact-runtime.cmake)
    compact_link_runtime(compact)
endif()
