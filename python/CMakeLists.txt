find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(waymark_python NO_EXTRAS ${sources})
waymark_configure(waymark_python)
# pybind11 is slow to compile, so it is read once and optimised little. The work is done in the libraries.
waymark_join_folders(waymark_python)
target_compile_options(waymark_python PRIVATE -O1)
target_link_libraries(waymark_python PRIVATE waymark::preprocess waymark_protocol fmt::fmt Threads::Threads)
add_dependencies(waymark_python waymark)  # The package brings the program.
# Another module in the process may have its own libosmium or fmt.
target_link_options(waymark_python PRIVATE LINKER:--exclude-libs,ALL)

# With this folder in PYTHONPATH, the package works without being installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/waymark)
set_target_properties(waymark_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package}/results)
set(originals ${CMAKE_CURRENT_SOURCE_DIR}/waymark)
file(GLOB_RECURSE modules RELATIVE ${originals} CONFIGURE_DEPENDS waymark/*.py waymark/*.pyi waymark/py.typed)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${originals}/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()

if(SKBUILD)
  install(TARGETS waymark_python LIBRARY DESTINATION waymark COMPONENT python)
  install(TARGETS waymark RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
