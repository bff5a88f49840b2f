#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include "tests/support/sketch.h"

namespace waymark::test {

// Has the dataset "set", of a street that runs 200 m east from -8.61,41.15.
class Cli : public testing::Test {
 protected:
  // Runs a shell command in the scratch folder, where $W is the program, and returns its exit status.
  int shell(const std::string& command) {
    const std::string script =
        fmt::format("cd '{}' && W='{}' && ({}) >out 2>err", scratch.path().string(), program().string(), command);
    const int status = std::system(script.c_str());
    out = read_file(scratch / "out");
    err = read_file(scratch / "err");
    return WEXITSTATUS(status);
  }

  const std::string& output_of(const std::string& arguments) {
    EXPECT_EQ(shell("$W " + arguments), 0) << err;
    return out;
  }

  void SetUp() override {
    const Sketch sketch = {.picture = "a-b-c",
                           .ways = {{"ab", "name=R&amp;D &lt;1&gt;"}, {"bc", ""}},
                           .restrictions = {{"ab", "a", "bc", "restriction=no_left_turn"}},
                           .origin = {-8.61, 41.15}};
    scratch.write("map.osm", sketch.xml());
    output_of("build map.osm -o set --list-skipped");
  }

  Scratch scratch;
  std::string out;
  std::string err;
};

}  // namespace waymark::test
