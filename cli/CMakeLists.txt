find_package(CLI11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(waymark ${sources})
waymark_configure(waymark)
set_target_properties(waymark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(waymark PRIVATE waymark::preprocess waymark_http CLI11::CLI11 fmt::fmt)
