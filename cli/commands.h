#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "waymark/build.h"
#include "waymark/compare.h"

// The program's commands. Each prints its result to standard output, or throws.
namespace waymark::cli {

// The command line is wrong, rather than the files or the outcome.
class UsageError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// A signal has stopped the command, which has cleaned up after itself.
struct Interrupted {
  int signal;
};

struct BuildArguments {
  BuildOptions options;
  bool list_skipped = false;
};

struct ServeArguments {
  std::string dataset;
  std::string config_file;
  std::map<std::string_view, std::string> settings;  // Those given as flags, by key.
};

struct RouteArguments {
  std::string dataset;
  std::vector<std::string> coordinates;
  std::string profile;
  std::string format = "text";
  std::map<std::string, std::string> options;  // As a URL names them.
};

struct CompareArguments {
  std::string dataset;
  CompareRequest request;
  std::vector<std::string> algorithms;
  bool by_rank = false;
  bool as_json = false;
};

void run_build(const BuildArguments& arguments);
void run_serve(const ServeArguments& arguments);
void run_route(const RouteArguments& arguments);
void run_compare(CompareArguments arguments);
void run_info(const std::string& dataset, bool as_json);
void run_verify(const std::string& dataset);

}  // namespace waymark::cli
