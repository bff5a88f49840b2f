find_package(Boost CONFIG REQUIRED)
find_package(RocksDB CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(waymark_libhwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(waymark_libxxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
find_path(CCTZ_INCLUDE_DIR cctz/time_zone.h REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)

# Folders that read the same heavy headers.
set(joins_weighting base)
set(joins_clock base)
set(joins_snap base)
set(joins_graph base)
set(joins_timed base)
set(joins_ch cch)
set(joins_search cch)
set(joins_labels cch)
set(joins_runtime routing)
set(joins_traffic events)
set(joins_contours services)
set(joins_matching services)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
waymark_add_library(engine ${sources})
target_include_directories(waymark_engine SYSTEM PRIVATE ${CCTZ_INCLUDE_DIR})
target_compile_definitions(waymark_engine PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS WAYMARK_VERSION="${PROJECT_VERSION}")
# Users of the installed library need all of these but the header-only ones: see scripts/package.
target_link_libraries(waymark_engine
                      PRIVATE $<BUILD_INTERFACE:Boost::headers> RocksDB::rocksdb-shared TBB::tbb
                              PkgConfig::waymark_icu-i18n PkgConfig::waymark_icu-uc
                              $<BUILD_INTERFACE:${CCTZ_LIBRARY}> $<INSTALL_INTERFACE:waymark::cctz>
                              PkgConfig::waymark_libhwy PkgConfig::waymark_libxxhash fmt::fmt
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
