find_package(benchmark CONFIG REQUIRED)

add_executable(waymark_benchmarks benchmarks.cpp family.cpp workload.cpp)
waymark_configure(waymark_benchmarks)
set_target_properties(waymark_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(waymark_benchmarks PRIVATE waymark_http benchmark::benchmark fmt::fmt)
