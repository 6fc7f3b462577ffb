# compile_commands.json, which with .clangd and .vscode/ lets an editor follow the includes.

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Spellings that clang reads too.
set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
set(CMAKE_INCLUDE_SYSTEM_FLAG_CUDA "-isystem ")

# Editors look for it at the root. The link goes to build/, or else to the first other build.
file(RELATIVE_PATH commands "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/compile_commands.json")
if(commands MATCHES "^build/" OR NOT EXISTS "${PROJECT_SOURCE_DIR}/compile_commands.json")
    file(CREATE_LINK "${commands}" "${PROJECT_SOURCE_DIR}/compile_commands.json" SYMBOLIC
         RESULT read_only_checkout)
endif()

# nvcc finds these by itself, and clangd does not.
list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit)
foreach(folder IN ITEMS "${toolkit}" "${toolkit}/cccl")
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-isystem \"${folder}\">")
endforeach()
