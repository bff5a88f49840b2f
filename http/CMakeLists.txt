pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(waymark_http STATIC ${sources})
waymark_configure(waymark_http)
target_link_libraries(waymark_http PUBLIC waymark::engine
                      PRIVATE PkgConfig::httplib PkgConfig::tomlplusplus fmt::fmt Threads::Threads)
