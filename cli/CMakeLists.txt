find_package(CLI11 CONFIG REQUIRED)

waymark_embed(report_files.cpp.in ${CMAKE_CURRENT_SOURCE_DIR}/report.template ${CMAKE_CURRENT_SOURCE_DIR}/report.style
              ${CMAKE_CURRENT_SOURCE_DIR}/learn.template)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(waymark ${sources} ${CMAKE_CURRENT_BINARY_DIR}/report_files.cpp)
waymark_configure(waymark)
# CLI11 is slow to compile, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
set_target_properties(waymark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(waymark PRIVATE waymark::preprocess waymark_http CLI11::CLI11 fmt::fmt)

# The program writes its own manual page and completions, if it can simply be run here.
if(WAYMARK_INSTALL AND NOT CMAKE_CROSSCOMPILING AND NOT WAYMARK_SANITIZERS)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/usage)
  add_custom_command(TARGET waymark POST_BUILD VERBATIM WORKING_DIRECTORY usage
                     COMMAND waymark man > waymark.1
                     COMMAND gzip -9nf waymark.1
                     COMMAND waymark completion bash > waymark
                     COMMAND waymark completion zsh > _waymark
                     COMMAND waymark completion fish > waymark.fish)
endif()
