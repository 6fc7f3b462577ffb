file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/backend_[a-z]+\\.c$")
add_library(course-common STATIC ${sources})
target_include_directories(course-common PUBLIC . ..)
target_link_libraries(course-common PUBLIC CUDA::toolkit m)

add_library(course-backend-gpu OBJECT backend_gpu.c backend_nosim.c)
target_link_libraries(course-backend-gpu PUBLIC course-common CUDA::cudart_static)

add_library(course-backend-sim OBJECT backend_sim.c)
target_link_libraries(course-backend-sim PUBLIC course-common course-sim)

file(GLOB sources CONFIGURE_DEPENDS program/*.c)
add_library(course-program STATIC ${sources})
target_link_libraries(course-program PUBLIC course-common course-npy)
