# Installation, the CMake package, and CPack.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ptxlower)

install(TARGETS ptxlowerTool ptxlowerPlugin ptxlowerCompiler EXPORT ptxlower
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES ${PROJECT_BINARY_DIR}/bin/ptxlower ${PROJECT_BINARY_DIR}/bin/ptxlower-nvcc-step TYPE BIN)
install(TARGETS ${PTXLOWER_RTC} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/ptxlower/nvrtc)
install(DIRECTORY include/ptxlower ${PROJECT_BINARY_DIR}/include/ptxlower TYPE INCLUDE)
install(DIRECTORY tools/compare DESTINATION share/ptxlower PATTERN __pycache__ EXCLUDE)
install(FILES docs/ptxlower.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING PATTERN *.md)

write_basic_package_version_file(ptxlowerConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT ptxlower NAMESPACE ptxlower:: FILE ptxlowerTargets.cmake
  DESTINATION ${config_folder})
install(FILES cmake/ptxlowerConfig.cmake cmake/ptxlowerUse.cmake
              ${PROJECT_BINARY_DIR}/ptxlowerConfigVersion.cmake
  DESTINATION ${config_folder})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The ptxlower maintainers")
set(CPACK_PACKAGE_VENDOR "The ptxlower maintainers")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
function(ptxlower_read_packages line variable)
  file(STRINGS tools/debian-packages names REGEX "^${line}: ")
  string(REPLACE "${line}: " "" names "${names}")
  string(REPLACE " " ", " names "${names}")
  set(${variable} "${names}" PARENT_SCOPE)
endfunction()
ptxlower_read_packages(run CPACK_DEBIAN_PACKAGE_DEPENDS)
ptxlower_read_packages(plugin CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
