find_package(Boost CONFIG REQUIRED)
find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(waymark_liblz4 REQUIRED IMPORTED_TARGET liblz4)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/version.hpp REQUIRED)

file(GLOB profile_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/profiles/*.toml)
waymark_embed(profiles/builtin.cpp.in ${profile_files})
waymark_embed(profiles/builtin_tables.cpp.in ${PROJECT_SOURCE_DIR}/data/truck_speeds.toml)

set(joins_learning logs)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
waymark_add_library(preprocess ${sources} ${CMAKE_CURRENT_BINARY_DIR}/builtin.cpp
                    ${CMAKE_CURRENT_BINARY_DIR}/builtin_tables.cpp)
target_include_directories(waymark_preprocess SYSTEM PRIVATE ${OSMIUM_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_compile_definitions(waymark_preprocess PRIVATE OSMIUM_WITH_LZ4)
target_link_libraries(waymark_preprocess PUBLIC waymark::engine
                      PRIVATE $<BUILD_INTERFACE:Boost::headers> BZip2::BZip2 EXPAT::EXPAT ZLIB::ZLIB
                              PkgConfig::waymark_liblz4 PkgConfig::waymark_tomlplusplus fmt::fmt
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
