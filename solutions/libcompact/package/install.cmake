# What `cmake --install` and CPack put together. docs/packaging.md lists it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Without the name libcompact.so, -lcompact keeps linking the static library.
install(TARGETS compact compact-shared EXPORT compact-targets LIBRARY NAMELINK_SKIP
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS compact-select compact-select-sim)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/compact)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/compact)
configure_file("${CMAKE_CURRENT_LIST_DIR}/compact-config.cmake.in" compact-config.cmake @ONLY)
write_basic_package_version_file(compact-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT compact-targets NAMESPACE compact:: DESTINATION ${config_folder})
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/compact-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/compact-config-version.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/compact-runtime.cmake"
        DESTINATION ${config_folder})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME libcompact)
set(CPACK_SYSTEM_NAME cuda${COURSE_TOOLKIT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
include(CPack)
