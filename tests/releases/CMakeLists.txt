# Each release's folder brings a C++ program and recordings. `scripts/test --python` runs its Python script.
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
foreach(release IN LISTS releases)
  file(GLOB recordings CONFIGURE_DEPENDS ${release}/recordings/*.txt)
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM name)
    add_test(NAME Release.${release}.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay ${recording} --program $<TARGET_FILE:waymark>)
    set_tests_properties(Release.${release}.${name} PROPERTIES TIMEOUT 300)
  endforeach()
endforeach()
