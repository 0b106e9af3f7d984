include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(manuals ${PROJECT_BINARY_DIR}/manuals)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cuda_err)

# So that building the program alone is enough for `cmake --install`.
add_dependencies(cuda-err cuda_err)

# Libraries outside the system's folders are still found after installing.
set_target_properties(cuda-err cuda_err PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS cuda-err)
install(FILES ${manuals}/man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME cuda-err.1)
install(FILES ${manuals}/bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME cuda-err)
install(FILES ${manuals}/zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions
        RENAME _cuda-err)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES data/sample-forum.json DESTINATION ${CMAKE_INSTALL_DOCDIR}/data)

install(TARGETS cuda_err EXPORT cuda_err INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/cuda_err TYPE INCLUDE)
# The library needs no other package, so its exported target is the whole configuration. The file
# loads its siblings by the pattern NAME-*.cmake, which this spelling keeps off the version file.
install(EXPORT cuda_err NAMESPACE cuda_err:: FILE cuda_errConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(cuda_errConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cuda_errConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cuda-err authors")
set(CPACK_PACKAGE_FILE_NAME cuda-err-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
    "Reads dumps of a Discourse forum and reports which errors people hit, which get
solved and what fixed them. Also explains the errors in a training log.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# `fetch` loads libcurl itself, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, libcurl4 (>= 7.85)")
include(CPack)
