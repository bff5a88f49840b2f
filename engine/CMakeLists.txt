find_package(Boost CONFIG REQUIRED)
find_package(RocksDB CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(waymark_libhwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(waymark_libxxhash REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
waymark_add_library(engine ${sources})
target_compile_definitions(waymark_engine PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS WAYMARK_VERSION="${PROJECT_VERSION}")
# Users of the installed library need all of these but the header-only ones: see scripts/package.
target_link_libraries(waymark_engine
                      PRIVATE $<BUILD_INTERFACE:Boost::headers> RocksDB::rocksdb-shared TBB::tbb
                              PkgConfig::waymark_libhwy PkgConfig::waymark_libxxhash fmt::fmt
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
