# The simulator's own tests. They run on a build of it with AddressSanitizer and UBSan.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
course_add_simulator(course-sim-sanitized -O1 ${sanitizers})
target_link_options(course-sim-sanitized INTERFACE ${sanitizers})

# Compiles a program to PTX for the architectures that follow, and links it as NAME-sim and, on request, as NAME-gpu.
function(add_sim_program name source simulator)
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
    list(TRANSFORM ARGN APPEND -virtual OUTPUT_VARIABLE architectures)
    set_target_properties(${name} PROPERTIES CUDA_ARCHITECTURES "${architectures}")
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/common")
    target_compile_options(${name} PRIVATE -Xcompiler=-O0 ${COURSE_SHORTER_CMATH})
    file(STRINGS ${source} tabulates REGEX tabulate.cuh)
    if(tabulates) # The flag doubles a small file's compile time.
        target_compile_options(${name} PRIVATE --extended-lambda)
    endif()
    add_executable(${name}-sim $<TARGET_OBJECTS:${name}>)
    add_executable(${name}-gpu EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}>)
    target_link_libraries(${name}-sim PRIVATE ${simulator})
    target_link_libraries(${name}-gpu PRIVATE CUDA::cudart_static)
    set_target_properties(${name}-sim ${name}-gpu PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

# These are quick: a fault for each kind of finding, and a program for each family of features.
set(quick fault-absent_lane fault-assertion fault-bounds_global fault-deadlock fault-device_pointer
    fault-empty_grid fault-endless_loop fault-host_pointer fault-misaligned fault-missed_barrier
    fault-outside_mask fault-race_host_pinned fault-race_lanes fault-race_streams
    fault-uninitialised_global fault-use_after_free conform-atomics conform-barriers conform-calls
    conform-floats conform-graph conform-integers conform-printf conform-shuffles conform-streams)

# CTest builds the others, and only if one of their tests is to run.
add_custom_target(slow-sim-programs)
add_test(NAME sim/build
         COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target slow-sim-programs)
set_tests_properties(sim/build PROPERTIES LABELS "sim;slow" FIXTURES_SETUP slow-sim-programs
                     RUN_SERIAL TRUE)

# Runs `driver file PROGRAM-sim [argument...]`.
function(add_sim_test name program driver file)
    add_test(NAME sim/${name} COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${driver}" "${file}"
                                      $<TARGET_FILE:${program}-sim> ${ARGN})
    set_tests_properties(sim/${name} PROPERTIES LABELS sim)
    if(NOT program IN_LIST quick)
        set_target_properties(${program}-sim PROPERTIES EXCLUDE_FROM_ALL TRUE)
        add_dependencies(slow-sim-programs ${program}-sim)
        set_tests_properties(sim/${name} PROPERTIES LABELS "sim;slow"
                             FIXTURES_REQUIRED slow-sim-programs)
    endif()
endfunction()

# Compiling twice is slow, so only programs whose PTX differs for Hopper are built for both.
set(for_both async_copies atomic_ref cooperative_groups cub_select halves simd_intrinsics)
set(for_hopper cub_sort device_state in_place zero_fill) # The chapters run the first as compute_75.

add_custom_target(record-conformance)
file(GLOB programs CONFIGURE_DEPENDS conformance/*.cu)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    set(recorded "${CMAKE_CURRENT_SOURCE_DIR}/conformance/recorded/${name}.txt")
    set(architectures 75)
    if(name IN_LIST for_both)
        set(architectures 75 90)
    elseif(name IN_LIST for_hopper)
        set(architectures 90)
    endif()
    add_sim_program(conform-${name} ${source} course-sim-sanitized ${architectures})
    add_sim_test(conformance/${name} conform-${name} conform.sh "${recorded}" ${architectures})
    add_custom_target(record-${name}
        COMMAND conform-${name}-gpu > ${name}.txt
        COMMAND "${CMAKE_COMMAND}" -E copy ${name}.txt "${recorded}"
        VERBATIM)
    add_dependencies(record-conformance record-${name})
endforeach()

add_custom_target(measure-sim)
file(GLOB programs CONFIGURE_DEPENDS faults/*.cu)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_sim_program(fault-${name} ${source} course-sim-sanitized 90)
    add_sim_test(fault/${name} fault-${name} fault.sh "${source}")
    add_dependencies(measure-sim fault-${name}-sim fault-${name}-gpu)
endforeach()

add_sim_program(sim-interface interface.cu course-sim-sanitized 75)
add_test(NAME sim/interface COMMAND sim-interface-sim)
set_tests_properties(sim/interface PROPERTIES LABELS sim)

add_sim_program(sim-refusals refusals.cu course-sim-sanitized 90)
