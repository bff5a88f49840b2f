find_package(GTest CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(BZip2 REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp routing/*.cpp system/*.cpp)
add_executable(waymark_tests ${sources})
waymark_configure(waymark_tests)
add_dependencies(waymark_tests waymark)
# Optimising the tests themselves takes longer than it saves. Nor is it their own behaviour that is in question.
target_compile_options(waymark_tests PRIVATE -O0 -fno-sanitize=undefined)
target_compile_definitions(waymark_tests PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS OSMIUM_WITH_LZ4)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS
                            "WAYMARK_PROGRAM=\"$<TARGET_FILE:waymark>\";WAYMARK_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(waymark_tests PRIVATE waymark::preprocess waymark_http GTest::gmock_main Boost::headers fmt::fmt hwy
                                            nlohmann_json::nlohmann_json BZip2::BZip2 ZLIB::ZLIB lz4)

add_subdirectory(releases)

include(GoogleTest)
gtest_discover_tests(waymark_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

add_test(NAME Quickstart.FetchesBuildsAndServes
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/quickstart_test.sh $<TARGET_FILE:waymark>)
set_tests_properties(Quickstart.FetchesBuildsAndServes PROPERTIES TIMEOUT 300)

foreach(page commands options)
  add_test(NAME Manual.ListsThe.${page}
           COMMAND sh -c "\"$0\" ${page} | diff \"$1\" -" $<TARGET_FILE:waymark> ${PROJECT_SOURCE_DIR}/docs/${page}.md)
endforeach()
add_test(NAME Manual.ShowsWhatItsCommandsPrint COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-manual --program $<TARGET_FILE:waymark>)

function(add_proof test proof rounds)
  add_test(NAME Proof.${test} COMMAND ${PROJECT_SOURCE_DIR}/scripts/prove ${proof} --rounds ${rounds} --program $<TARGET_FILE:waymark>)
  set_tests_properties(Proof.${test} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()
add_proof(Crashes crashes 4)
add_proof(FullDisk full-disk 4)
add_proof(Damage damage 1)
add_proof(Replicas replicas 1)
