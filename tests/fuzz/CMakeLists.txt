find_package(EXPAT REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(waymark_fuzz_targets OBJECT ${sources})
waymark_configure(waymark_fuzz_targets)
target_include_directories(waymark_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/engine/include ${PROJECT_SOURCE_DIR}/preprocess/include)
target_link_libraries(waymark_fuzz_targets PUBLIC fmt::fmt nlohmann_json::nlohmann_json)

# Of the product, only the parsers are compiled, and as three files, so that the fuzzer is quick to build.
set(http_parsers server/chunk_joiner server/framing protocol/call protocol/json protocol/json_request protocol/options
                 protocol/polyline protocol/reply protocol/shared_options protocol/url protocol/value)
list(TRANSFORM http_parsers PREPEND http/)
set(engine_parsers base/array base/csv base/csv_blocks base/encoding base/geo base/geojson base/polygons base/text_file base/timestamp
                   base/utf8 clock/opening_hours clock/opening_hours_parser clock/time clock/time_zone
                   events/event_check events/event_json events/event_reader search/algorithm traffic/traffic_columns
                   traffic/traffic_csv)
list(TRANSFORM engine_parsers PREPEND engine/)
set(input_parsers dimacs/dimacs_reader logs/csv_log logs/gpx_log logs/log_columns logs/log_times osm/patch_file
                  osm/xml_reader profiles/conditions profiles/tag_values timing/speeds_columns timing/speeds_file)
list(TRANSFORM input_parsers REPLACE .+ ${PROJECT_SOURCE_DIR}/preprocess/\\0.cpp)
set(file_parsers engine/base/degrees engine/base/stop_columns cli/pair_columns cli/pair_list cli/stop_list
                 ${engine_parsers})
list(TRANSFORM http_parsers REPLACE .+ ${PROJECT_SOURCE_DIR}/\\0.cpp)
list(TRANSFORM file_parsers REPLACE .+ ${PROJECT_SOURCE_DIR}/\\0.cpp)

add_executable(waymark_fuzz ${http_parsers} ${file_parsers} ${input_parsers})
waymark_configure(waymark_fuzz)
set_source_files_properties(${http_parsers} PROPERTIES UNITY_GROUP http_parsers)
set_source_files_properties(${file_parsers} PROPERTIES UNITY_GROUP file_parsers)
set_source_files_properties(${input_parsers} PROPERTIES UNITY_GROUP input_parsers)
# clang-tidy sees these sources in their own targets.
set_target_properties(waymark_fuzz PROPERTIES EXPORT_COMPILE_COMMANDS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(waymark_fuzz PRIVATE -O1 -fsanitize=fuzzer)
target_link_options(waymark_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(waymark_fuzz PRIVATE waymark_fuzz_targets PkgConfig::waymark_icu-i18n PkgConfig::waymark_icu-uc
                                           ${CCTZ_LIBRARY} EXPAT::EXPAT PkgConfig::waymark_libxxhash
                                           PkgConfig::waymark_tomlplusplus)
