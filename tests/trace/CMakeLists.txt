file(GLOB drawing CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/common/course/trace/*.c"
     "${PROJECT_SOURCE_DIR}/common/course/base/*.c")
list(FILTER drawing EXCLUDE REGEX "/page.c$")
add_executable(draw-recording draw.c ${drawing} "${PROJECT_SOURCE_DIR}/common/host/die.c")
target_include_directories(draw-recording PRIVATE "${PROJECT_SOURCE_DIR}/common/course"
                                                  "${PROJECT_SOURCE_DIR}/common/host")
target_compile_definitions(draw-recording PRIVATE _GNU_SOURCE)
target_link_libraries(draw-recording PRIVATE m)
