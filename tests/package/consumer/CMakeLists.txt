# A project of plain C that uses libcompact: from an installed copy, or from the repository URL.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

if(URL)
    include(FetchContent)
    FetchContent_Declare(compact GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(compact)
else()
    find_package(compact 0.1 REQUIRED)
endif()

add_executable(heavy heavy.c)
target_link_libraries(heavy PRIVATE compact::compact)

# The program's own CUDA calls need a runtime, which the shared library does not export.
find_package(CUDAToolkit REQUIRED)
add_executable(heavy-shared heavy.c)
target_link_libraries(heavy-shared PRIVATE compact::shared CUDA::cudart_static)

# The same with the simulator first, which leaves nothing to be taken from the CUDA runtime.
add_executable(heavy-sim heavy.c)
target_link_libraries(heavy-sim PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${SIMULATOR}>" compact::compact)
