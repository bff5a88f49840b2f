cmake_minimum_required(VERSION 3.22)
project(waymark VERSION 0.1.0 LANGUAGES CXX)

option(WAYMARK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WAYMARK_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(WAYMARK_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
set(WAYMARK_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

# Settings for this project's own targets. A program that links them inherits only the language standard.
function(waymark_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fused multiply-adds would make datasets differ between processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                                           -Wno-missing-field-initializers)
  # GCC 12 warns wrongly about plain string concatenation.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  if(WAYMARK_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(WAYMARK_SANITIZERS)
    target_compile_options(${target} PRIVATE -fsanitize=${WAYMARK_SANITIZERS} -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=${WAYMARK_SANITIZERS})
  endif()
endfunction()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)

add_subdirectory(engine)
add_subdirectory(preprocess)
add_subdirectory(http)
add_subdirectory(cli)

if(WAYMARK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WAYMARK_BUILD_BENCHMARKS)
  add_subdirectory(tests/benchmarks)
endif()
