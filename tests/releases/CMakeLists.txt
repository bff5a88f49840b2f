# Each release's folder brings a C++ program and recordings. `scripts/test --python` runs its Python script.
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
foreach(release IN LISTS releases)
  set(program waymark_release_${release})
  add_executable(${program} ${release}/program.cpp)
  waymark_configure(${program})
  # Like a user's program, it sees only the public headers.
  set_target_properties(${program} PROPERTIES INCLUDE_DIRECTORIES "" UNITY_BUILD OFF)
  target_compile_options(${program} PRIVATE -O0)
  target_link_libraries(${program} PRIVATE waymark::preprocess)
  add_test(NAME Release.${release}.program
           COMMAND ${program} ${CMAKE_CURRENT_SOURCE_DIR}/${release} ${CMAKE_CURRENT_BINARY_DIR}/scratch-${release})
  set_tests_properties(Release.${release}.program PROPERTIES TIMEOUT 300)

  file(GLOB recordings CONFIGURE_DEPENDS ${release}/recordings/*.txt)
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM name)
    add_test(NAME Release.${release}.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay ${recording} --program $<TARGET_FILE:waymark>)
    set_tests_properties(Release.${release}.${name} PROPERTIES TIMEOUT 300)
  endforeach()
endforeach()
