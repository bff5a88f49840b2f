#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "http/server.h"
#include "tests/support/random_town.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class Cli : public testing::Test {
 protected:
  // Runs a shell command in the scratch folder, where $W is the program, and returns its exit status.
  int shell(const std::string& command) {
    const std::string script =
        fmt::format("cd '{}' && W='{}' && ({}) >out 2>err", scratch.path().string(), WAYMARK_PROGRAM, command);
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

TEST_F(Cli, BuildSummarisesOnOutputAndShowsProgressOnError) {
  EXPECT_THAT(out, AllOf(HasSubstr("2 segments"), HasSubstr("1 skipped"), HasSubstr("relation 1"), HasSubstr("car CH"),
                         HasSubstr("peak memory")));
  EXPECT_THAT(err, AllOf(HasSubstr("] read\n"), testing::Not(HasSubstr("\r"))));
}

TEST_F(Cli, RouteTakesNegativeCoordinatesAndPrintsEachFormat) {
  const std::string route = "route set -8.61,41.15 -8.6,41.15 ";
  EXPECT_THAT(output_of(route), HasSubstr("200 m, 29 s\n  from R&D <1> (-8.610000,41.150000)\n"));
  EXPECT_EQ(Json::parse(output_of(route + "--format json --algorithm alt --stats"))["stats"]["algorithm"], "alt");
  EXPECT_EQ(Json::parse(output_of(route + "--format geojson"))["features"][0]["geometry"]["coordinates"].size(), 3);
  EXPECT_THAT(output_of(route + "--format gpx"), AllOf(HasSubstr("<name>R&#38;D &#60;1&#62;</name>"),
                                                       HasSubstr(R"(<trkpt lat="41.1500000" lon="-8.6100000"/>)")));
}

TEST_F(Cli, InfoCompareAndVerifyDescribeTheDataset) {
  const Json info = Json::parse(output_of("info set --json"));
  EXPECT_EQ(info["format_version"], 1);
  EXPECT_EQ(info["profiles"][0]["vertices"], 4);
  EXPECT_GT(info["profiles"][0]["build_seconds"]["ch"], 0);
  EXPECT_THAT(output_of("info set"), HasSubstr("Source map.osm"));
  EXPECT_THAT(output_of("verify set"), HasSubstr("set is sound"));

  output_of(fmt::format("build '{}' -o set", sample_map().string()));
  const Json comparison = Json::parse(output_of("compare set --algorithms alt,ch --queries 30 --by-rank --json"));
  EXPECT_EQ(comparison["queries"], 30);
  EXPECT_EQ(comparison["algorithms"][1]["name"], "ch");
  EXPECT_EQ(comparison["algorithms"][1]["mismatches"], 0);
  EXPECT_EQ(comparison["algorithms"][0]["ranks"][1]["rank"], 32);
  EXPECT_THAT(output_of("compare set --queries 5 --by-rank"),
              AllOf(HasSubstr("\nbidijkstra "), HasSubstr("By Dijkstra rank")));
}

TEST_F(Cli, APrintedProfileBuildsTheSameDataset) {
  ASSERT_EQ(shell("$W profile car > my.toml && $W build --profile my.toml map.osm -o copy"), 0) << err;
  EXPECT_EQ(describe(scratch / "copy").version, describe(scratch / "set").version);
}

TEST_F(Cli, ExitStatusTellsUsageFromFailure) {
  for (const std::string arguments :
       {"", "fly", "build map.osm", "route set 1,2", "route set 1,2 x", "route set 1,2 3,4 --algorithm x",
        "route set 1,2 3,4 --snapping x", "compare set --queries 0", "serve set --port 70000"}) {
    EXPECT_EQ(shell("$W " + arguments), 2) << arguments;
    EXPECT_EQ(out, "") << arguments;
  }
  for (const std::string arguments :
       {"info absent", "build absent -o x", "profile boat", "route set 1,2 3,4 --radiuses '1;1'",
        "route set 1,2 3,4 --height 3", "info set >/dev/full"}) {
    EXPECT_EQ(shell("$W " + arguments), 1) << arguments;
    EXPECT_THAT(err, testing::MatchesRegex("waymark: [^\n]+\n")) << arguments;
  }
}

TEST_F(Cli, FlagsBeatVariablesWhichBeatTheConfigFile) {
  // Each port is taken, so the error names the one that was chosen.
  const Router router(scratch / "set");
  const std::array<http::Server, 3> taken = {{{router, {.port = 0}}, {router, {.port = 0}}, {router, {.port = 0}}}};
  scratch.write("server.toml", fmt::format("\xEF\xBB\xBFport = {}\r\nmax-table-size = 5\r\n", taken[0].port()));
  const std::string serve = "$W serve set --config server.toml";
  const std::string with_variable = fmt::format("WAYMARK_PORT={} {}", taken[1].port(), serve);
  const std::array commands = {serve, with_variable, fmt::format("{} --port {}", with_variable, taken[2].port())};
  for (std::size_t i = 0; i < commands.size(); ++i) {
    EXPECT_EQ(shell(commands[i]), 1);
    EXPECT_THAT(err, HasSubstr(fmt::format("127.0.0.1:{}: Address already in use", taken[i].port())));
  }
  scratch.write("server.toml", "\nprot = 1\n");
  EXPECT_EQ(shell("$W serve set --config server.toml"), 1);
  EXPECT_THAT(err, HasSubstr("server.toml:2: prot is no setting"));
}

TEST_F(Cli, AnInterruptedKilledOrStarvedBuildLeavesTheOldDataset) {
  const std::string version = describe(scratch / "set").version;
  scratch.write("town.osm", RandomTown(1, 50).xml());
  // Standard error is a pipe that is already full, so the build cannot get past its first line of progress.
  const std::string stall =
      "rm -f pipe; mkfifo pipe; exec 3<>pipe; head -c 65536 /dev/zero >&3; $W build town.osm -o set 2>&3 & "
      "until [ -e .set.*/incoming ]; do sleep 0.01; done; ";
  EXPECT_EQ(shell(stall + "kill -TERM $!; head -c 65536 <&3 >/dev/null; wait $!"), 128 + SIGTERM);
  EXPECT_NE(shell("ls -d .set.*"), 0);
  EXPECT_EQ(shell(stall + "kill -KILL $!; wait $!"), 128 + SIGKILL);
  EXPECT_EQ(shell("ulimit -f 200; $W build town.osm -o set"), 1);
  EXPECT_THAT(err, HasSubstr("waymark: set: cannot write the dataset"));
  EXPECT_NE(shell("ls -d .set.*"), 0);
  EXPECT_EQ(describe(scratch / "set").version, version);
  EXPECT_GT(verify(scratch / "set").routes, 0);
}

}  // namespace
}  // namespace waymark::test
