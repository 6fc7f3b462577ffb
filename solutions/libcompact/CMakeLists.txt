file(GLOB sources CONFIGURE_DEPENDS src/*.c src/*.cu)
add_library(compact STATIC ${sources})
add_library(compact::compact ALIAS compact)
target_include_directories(compact PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(compact PUBLIC CUDA::toolkit m)
set_target_properties(compact PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_property(TARGET compact APPEND PROPERTY CUDA_ARCHITECTURES 80-virtual) # for cp.async

# For other languages to load. It has a CUDA runtime of its own, and exports only compact_*.
add_library(compact-shared SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:compact>)
add_library(compact::shared ALIAS compact-shared)
target_include_directories(compact-shared INTERFACE
    "$<BUILD_INTERFACE:$<TARGET_PROPERTY:compact,INTERFACE_INCLUDE_DIRECTORIES>>")
target_link_libraries(compact-shared PRIVATE CUDA::cudart_static m PUBLIC CUDA::toolkit)
target_link_options(compact-shared PRIVATE
    "LINKER:--no-undefined,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/package/exports.map")
set_target_properties(compact-shared PROPERTIES OUTPUT_NAME compact EXPORT_NAME shared
                      SOVERSION ${PROJECT_VERSION_MAJOR} LINKER_LANGUAGE CXX)

# In the course, each program brings its own CUDA runtime: the real one, or the simulator.
if(NOT TARGET course-sim)
    include(package/compact-runtime.cmake)
    compact_link_runtime(compact)
    return()
endif()
add_subdirectory(python)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/bench") # A student copy has only the library.
    add_subdirectory(bench)
    add_subdirectory(select)
    add_dependencies(compact-select compact-shared) # One target builds all that is installed.
    include(package/install.cmake)
endif()
