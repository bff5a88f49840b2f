#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "waymark/build.h"
#include "waymark/compare.h"
#include "waymark/logs.h"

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

// What all commands that ask a dataset share.
struct QueryArguments {
  std::string dataset;
  std::string profile;
  std::string config_file;
  std::string traffic_file;
  std::string events_file;
  std::string encoding;                             // Of the CSV files.
  std::multimap<std::string, std::string> options;  // As a URL names them.
  std::string output;
  std::string format;
  std::optional<double> radius_m;  // For the places of a list.
};

struct RouteArguments : QueryArguments {
  std::vector<std::string> coordinates;
  std::string pairs_file;
};

struct TableArguments : QueryArguments {
  std::string stops_file;
  std::string sources_file;
  std::string destinations_file;
};

struct CompareArguments : QueryArguments {
  CompareRequest request;
  std::string report;
  bool by_rank = false;
  bool as_json = false;
};

struct EventsArguments {
  std::string dataset;
  std::string config_file;
  std::string put_file;
  std::string replace_file;
  std::vector<std::string> removed;
};

struct LogArguments {
  std::string dataset;
  std::string config_file;
  LogOptions input;
  LearnOptions options;  // Matching takes only its output.
  std::string format;
  std::string report;
};

void run_build(const BuildArguments& arguments);
void run_serve(const ServeArguments& arguments);
void run_route(const RouteArguments& arguments);
void run_pairs(const RouteArguments& arguments);
void run_trip(const RouteArguments& arguments);
void run_isochrone(const RouteArguments& arguments);
void run_nearest(const RouteArguments& arguments);
void run_table(const TableArguments& arguments);
void run_compare(CompareArguments arguments);
void run_match(const LogArguments& arguments);
void run_learn(const LogArguments& arguments);
void run_events(const EventsArguments& arguments);
void run_info(const std::string& dataset, bool as_json);
void run_verify(const std::string& dataset);

}  // namespace waymark::cli
