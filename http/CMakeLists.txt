find_package(Boost CONFIG REQUIRED COMPONENTS iostreams)
find_package(ZLIB REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET GLOBAL prometheus-cpp-core)
find_path(PROTOZERO_INCLUDE_DIR protozero/version.hpp REQUIRED)

# The protocol knows no sockets, so the commands and the Python module use it too.
file(GLOB sources CONFIGURE_DEPENDS protocol/*.cpp)
add_library(waymark_protocol STATIC ${sources})
waymark_configure(waymark_protocol)
set_target_properties(waymark_protocol PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(waymark_protocol PRIVATE -fno-semantic-interposition)
target_include_directories(waymark_protocol SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(waymark_protocol PUBLIC waymark::engine PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

find_path(LEAFLET_DIR leaflet.css PATHS /usr/share/javascript/leaflet DOC "Leaflet 1.7 or later, as libjs-leaflet installs it"
          REQUIRED)
file(GLOB page_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js)
waymark_embed(server/embedded.cpp.in ${CMAKE_CURRENT_SOURCE_DIR}/protocol/openapi_replies.json ${page_files}
              ${LEAFLET_DIR}/leaflet.js ${LEAFLET_DIR}/leaflet.css)

file(GLOB sources CONFIGURE_DEPENDS server/*.cpp)
add_library(waymark_http STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
waymark_configure(waymark_http)
target_link_libraries(waymark_http PUBLIC waymark_protocol
                      PRIVATE Boost::iostreams PkgConfig::httplib PkgConfig::prometheus PkgConfig::waymark_tomlplusplus
                              fmt::fmt Threads::Threads ZLIB::ZLIB)
