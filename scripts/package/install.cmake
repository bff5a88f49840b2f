# What `cmake --install` and CPack deliver, as the components `development` and `program`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/waymark)
foreach(library engine preprocess)
  if(TARGET waymark_${library})
    install(TARGETS waymark_${library} EXPORT waymark-${library} COMPONENT development
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT waymark-${library} NAMESPACE waymark:: DESTINATION ${package_folder} COMPONENT development)
    install(DIRECTORY ${library}/include/ TYPE INCLUDE COMPONENT development)
  endif()
endforeach()
write_basic_package_version_file(waymark-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/waymark-config.cmake ${PROJECT_BINARY_DIR}/waymark-config-version.cmake
        DESTINATION ${package_folder} COMPONENT development)

if(NOT WAYMARK_BUILD_PROGRAM)
  return()
endif()
install(TARGETS waymark COMPONENT program)

set(usage ${PROJECT_BINARY_DIR}/cli/usage)
set(data ${CMAKE_INSTALL_DATADIR})
if(NOT CMAKE_CROSSCOMPILING AND NOT WAYMARK_SANITIZERS)
  install(FILES ${usage}/waymark.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(FILES ${usage}/waymark DESTINATION ${data}/bash-completion/completions COMPONENT program)
  install(FILES ${usage}/waymark.fish DESTINATION ${data}/fish/vendor_completions.d COMPONENT program)
  # Debian's zsh looks in the first under /usr, and in the second under /usr/local.
  install(FILES ${usage}/_waymark DESTINATION ${data}/zsh/vendor-completions COMPONENT program)
  install(FILES ${usage}/_waymark DESTINATION ${data}/zsh/site-functions COMPONENT program)
endif()

# The notices of the code that is compiled in, from the Debian packages that it came from.
set(notices ${CMAKE_INSTALL_DATAROOTDIR}/doc/waymark)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${notices} COMPONENT program)
foreach(package libcctz-dev libcli11-dev libcpp-httplib-dev libfmt-dev libhwy-dev libicu-dev libjs-leaflet
                libosmium2-dev libprotozero-dev librocksdb-dev libtbb-dev libtomlplusplus-dev libxxhash-dev
                nlohmann-json3-dev prometheus-cpp-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} RENAME ${package} DESTINATION ${notices}/third-party COMPONENT program OPTIONAL)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "waymark maintainers" CACHE STRING "The Maintainer field of the .deb")
  set(CPACK_PACKAGE_DESCRIPTION "The waymark program, with its HTTP server, and the C++ libraries.")
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} waymark program / ${PROJECT_BINARY_DIR} waymark development /)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  # The program's libraries are detected. The others are what waymark-config.cmake looks for.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS libbz2-dev libcctz-dev libexpat1-dev libfmt-dev libhwy-dev libicu-dev
         liblz4-dev librocksdb-dev libtbb-dev libtomlplusplus-dev libxxhash-dev pkg-config tzdata zlib1g-dev)
  include(CPack)
endif()
