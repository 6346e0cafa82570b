include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/anyview)
write_basic_package_version_file(anyview-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS anyview EXPORT anyview-targets)
install(DIRECTORY cpp/include/anyview DESTINATION include)
install(EXPORT anyview-targets NAMESPACE anyview:: DESTINATION ${config_dir})
install(FILES cpp/cmake/anyview-config.cmake ${PROJECT_BINARY_DIR}/anyview-config-version.cmake
        DESTINATION ${config_dir})
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/anyview)
