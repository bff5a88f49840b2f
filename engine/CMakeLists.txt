find_package(Boost CONFIG REQUIRED)
find_package(RocksDB CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(waymark_engine STATIC ${sources})
add_library(waymark::engine ALIAS waymark_engine)
waymark_configure_library(waymark_engine)
target_include_directories(waymark_engine PUBLIC include)
target_compile_definitions(waymark_engine PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS WAYMARK_VERSION="${PROJECT_VERSION}")
target_link_libraries(waymark_engine PRIVATE Boost::headers RocksDB::rocksdb-shared TBB::tbb PkgConfig::highway
                                             PkgConfig::xxhash fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
