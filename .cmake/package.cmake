# What find_package(topolife) reads from an installed copy.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topolife)
install(TARGETS topolife EXPORT topolife-targets)
install(EXPORT topolife-targets NAMESPACE topolife:: DESTINATION ${package_folder})
if(TARGET topolife_testing)
  install(EXPORT topolife-testing-targets NAMESPACE topolife:: DESTINATION ${package_folder})
endif()
write_basic_package_version_file(topolife-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES .cmake/topolife-config.cmake ${PROJECT_BINARY_DIR}/topolife-config-version.cmake
        DESTINATION ${package_folder})
