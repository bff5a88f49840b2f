#include "cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/usage.h"
#include "engine/base/encoding.h"
#include "engine/base/utf8.h"
#include "http/protocol/option_manual.h"
#include "http/protocol/options.h"
#include "http/server/settings.h"

namespace waymark::cli {
namespace {

CLI::App& add_dataset_command(CLI::App& app, const std::string& name, const std::string& help, std::string& dataset) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("dataset", dataset, "The dataset's folder")->required();
  return command;
}

void add_build(CLI::App& app, BuildArguments& arguments) {
  BuildOptions& options = arguments.options;
  CLI::App& command = *app.add_subcommand("build", "Make a dataset from OSM files or a DIMACS graph");
  command.add_option("inputs", options.inputs, "PBF or XML files, which are merged; or X.gr and X.co")->required();
  command.add_option("-o,--output", options.output, "The dataset's folder; an existing dataset is replaced")
      ->type_name("PATH")
      ->required();
  command
      .add_option("--profile", options.profiles, "A built-in profile or a FILE.toml; may be repeated (default: car)")
      ->type_name("NAME|PATH")
      ->allow_extra_args(false);
  command.add_option("--landmarks", options.landmarks, "Landmarks for ALT")
      ->capture_default_str()
      ->check(CLI::Range(0, 64));
  command.add_option("--threads", options.threads, "Most threads to use (default: all cores)")
      ->check(CLI::Range(0, 1024));
  command
      .add_option("--country", options.country, "The country whose speed limits hold where tags name none, such as DE")
      ->type_name("CODE");
  command
      .add_option("--timezone", options.timezone,
                  "The map's time zone, such as Europe/Berlin, or a GeoJSON file of zones")
      ->type_name("ZONE|PATH");
  command.add_option("--holidays", options.holidays, "Public holidays: a date such as 2030-12-25 on each line")
      ->type_name("PATH");
  command.add_option("--speeds", options.speeds, "Typical speeds through the week, as CSV")->type_name("PATH");
  command
      .add_option("--patch", options.patches,
                  "Corrections that win over the map: an .osm, .osc or .toml file; may be repeated")
      ->type_name("PATH")
      ->allow_extra_args(false);
  command.add_flag("--list-skipped", arguments.list_skipped,
                   "List each skipped turn restriction and each tag not understood");
  command.callback([&] { run_build(arguments); });
}

void add_serve(CLI::App& app, ServeArguments& arguments) {
  CLI::App& command = add_dataset_command(app, "serve", "Answer OSRM's HTTP protocol", arguments.dataset);
  command.add_option("--config", arguments.config_file, "A TOML file with any of these settings")
      ->type_name("PATH")
      ->envname("WAYMARK_CONFIG");
  for (const http::SettingInfo& info : http::setting_infos()) {
    const auto keep = [&arguments, &info](const std::string& value) { arguments.settings[info.key] = value; };
    const std::string help = fmt::format("{} ({})", info.help, info.variable());
    if (info.is_switch) {
      command.add_flag_function(
          info.flag(), [keep](std::int64_t count) { keep(count > 0 ? "true" : "false"); }, help);
      continue;
    }
    command.add_option_function<std::string>(info.flag(), keep, help)
        ->type_name(std::string(info.type_name()))
        ->default_str(info.value_in({}));
  }
  command.callback([&] { run_serve(arguments); });
}

void add_request_option(CLI::App& command, QueryArguments& arguments, const http::Option& option) {
  const std::string name(option.name);
  std::string dashed = name;
  std::ranges::replace(dashed, '_', '-');
  const std::string flags = dashed == name ? "--" + name : fmt::format("--{},--{}", dashed, name);
  const auto keep = [&arguments, name](const std::string& value) { arguments.options.emplace(name, value); };
  if (option.form.item == http::Form::Item::kFlag && option.form.words.empty()) {
    command
        .add_flag_function(
            flags, [keep](std::int64_t count) { keep(count > 0 ? "true" : "false"); }, option.help)
        ->group(kRequestGroup);
    return;
  }
  command.add_option(flags, CLI::callback_t(), fmt::format("{} Values: {}.", option.help, option.form.text("'")))
      ->type_name("TEXT")
      ->multi_option_policy(option.adds_up ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw)
      ->group(kRequestGroup)
      ->each(keep);
}

CLI::App& add_query_command(CLI::App& app, http::Service service, const std::string& help, QueryArguments& arguments) {
  CLI::App& command = add_dataset_command(app, std::string(http::name_of(service)), help, arguments.dataset);
  command.option_defaults()->group(kDataGroup);
  command.add_option("--profile", arguments.profile, "A profile or a preset (default: the dataset's first profile)");
  command
      .add_option("--config", arguments.config_file, "The server's TOML file, for its presets, zones and traffic store")
      ->type_name("PATH")
      ->envname("WAYMARK_CONFIG");
  command
      .add_option("--traffic", arguments.traffic_file, "A CSV file of live speeds to use in place of the stored ones")
      ->type_name("PATH");
  command
      .add_option("--events", arguments.events_file, "A JSON file of road events to use in place of the stored ones")
      ->type_name("PATH");
  command.add_option("--encoding", arguments.encoding, "Of the CSV files, such as windows-1250 (default: detected)")
      ->type_name("NAME")
      ->each(check_encoding);
  command.option_defaults()->group(CLI::OptionDefaults().get_group());
  for (const http::Option& option : http::all_options()) {
    if (option.serves(service) && (option.without_flag & service) == 0) add_request_option(command, arguments, option);
  }
  return command;
}

void add_output(CLI::App& command, QueryArguments& arguments, const std::vector<std::string>& formats) {
  command.add_option("-o,--output", arguments.output, "A file to write (default: standard output)")->type_name("PATH");
  if (formats.empty()) return;
  command.add_option("--format", arguments.format, "Default: by the output's suffix, else " + formats.front())
      ->check(CLI::IsMember(formats));
}

CLI::Option* add_radius(CLI::App& command, QueryArguments& arguments) {
  return command
      .add_option("--radius", arguments.radius_m,
                  "Metres that a place may lie from a road (default: the preset's, else 1000)")
      ->check(CLI::NonNegativeNumber);
}

void add_route(CLI::App& app, RouteArguments& arguments) {
  CLI::App& command = add_query_command(app, http::kRoute, "Find a route, or one for each row of a list", arguments);
  CLI::Option* const coordinates = command.add_option("coordinates", arguments.coordinates, "Two or more of LON,LAT");
  CLI::Option* const pairs = command
                                 .add_option("--pairs", arguments.pairs_file,
                                             "A CSV file of origins and destinations, with optional ids and times")
                                 ->type_name("PATH")
                                 ->excludes(coordinates);
  add_output(command, arguments, {"text", "json", "geojson", "gpx"});
  CLI::Option* const radius = add_radius(command, arguments)->needs(pairs);
  radius->description(radius->get_description() + ". It is for --pairs; a single route takes --radiuses");
  command.callback([&] { run_route(arguments); });
}

void add_trip(CLI::App& app, RouteArguments& arguments) {
  CLI::App& command = add_query_command(app, http::kTrip, "Find a quick order for stops, and its route", arguments);
  command.add_option("stops", arguments.coordinates, "A CSV file as for table, or two or more of LON,LAT")->required();
  add_output(command, arguments, {"text", "csv", "json", "geojson", "gpx"});
  add_radius(command, arguments);
  command.callback([&] { run_trip(arguments); });
}

void add_isochrone(CLI::App& app, RouteArguments& arguments) {
  CLI::App& command =
      add_query_command(app, http::kIsochrone, "Outline what can be reached from a point, as GeoJSON", arguments);
  command.add_option("coordinate", arguments.coordinates, "LON,LAT")->required();
  add_radius(command, arguments);
  add_output(command, arguments, {});
  command.callback([&] { run_isochrone(arguments); });
}

void add_nearest(CLI::App& app, RouteArguments& arguments) {
  CLI::App& command = add_query_command(app, http::kNearest, "Find the roads nearest to a point", arguments);
  command.add_option("coordinate", arguments.coordinates, "LON,LAT")->required();
  command.add_option("--format", arguments.format, "What to print")
      ->default_str("text")
      ->check(CLI::IsMember({"text", "json"}));
  command.callback([&] { run_nearest(arguments); });
}

void add_table(CLI::App& app, TableArguments& arguments) {
  CLI::App& command =
      add_query_command(app, http::kTable, "Find the times and distances between all stops of a list", arguments);
  command.add_option("stops", arguments.stops_file, "A CSV file with columns such as name, lon and lat");
  command.add_option("--sources", arguments.sources_file, "Such a file for the rows alone")->type_name("PATH");
  command.add_option("--destinations", arguments.destinations_file, "Such a file for the columns alone")
      ->type_name("PATH");
  add_output(command, arguments, {"long", "wide", "json", "npy"});
  add_radius(command, arguments);
  command.callback([&] { run_table(arguments); });
}

void add_compare(CLI::App& app, CompareArguments& arguments) {
  CompareRequest& request = arguments.request;
  CLI::App& command =
      add_query_command(app, http::kCompare, "Time the algorithms on the same random queries", arguments);
  command.add_option("--queries", request.queries, "Random trips")
      ->capture_default_str()
      ->check(CLI::Range(1, 10'000'000));
  command.add_option("--seed", request.seed, "Decides the trips")->capture_default_str();
  command.add_flag("--by-rank", arguments.by_rank, "Also measure by Dijkstra rank, from a tenth as many sources");
  command.add_flag("--labels", request.labels, "Also measure a cost oracle's hub labels, made for the trips' ends");
  command.add_option("--report", arguments.report, "Also write a self-contained HTML page, with charts and a picture")
      ->type_name("PATH");
  command.add_flag("--json", arguments.as_json, "Print JSON");
  command.callback([&] { run_compare(arguments); });
}

void add_events(CLI::App& app, EventsArguments& arguments) {
  CLI::App& command =
      add_dataset_command(app, "events", "List the stored road events as GeoJSON, or change them", arguments.dataset);
  command.add_option("--config", arguments.config_file, "The server's TOML file, for its traffic store")
      ->type_name("PATH")
      ->envname("WAYMARK_CONFIG");
  CLI::Option* const put =
      command.add_option("--put", arguments.put_file, "A JSON file of events to add or change")->type_name("PATH");
  command.add_option("--replace", arguments.replace_file, "The same, and removes all others")
      ->type_name("PATH")
      ->excludes(put);
  command.add_option("--delete", arguments.removed, "An event to remove; may be repeated")
      ->type_name("ID")
      ->allow_extra_args(false);
  command.callback([&] { run_events(arguments); });
}

CLI::App& add_log_command(CLI::App& app, const std::string& name, const std::string& help, LogArguments& arguments) {
  LogOptions& options = arguments.input;
  CLI::App& command = add_dataset_command(app, name, help, arguments.dataset);
  command
      .add_option("logs", options.logs, "GPX files, or CSV files with a vehicle, a time, lon and lat; may be gzipped")
      ->required(name == "match");
  command.add_option("--profile", options.profile, "A profile or a preset (default: the dataset's first profile)");
  command.add_option("--config", arguments.config_file, "The server's TOML file, for its presets and its events")
      ->type_name("PATH")
      ->envname("WAYMARK_CONFIG");
  command.add_option("--accuracy", options.accuracy_m, "The standard deviation of a fix, in metres")
      ->capture_default_str()
      ->check(CLI::Range(1.0, 100.0));
  command.add_option("--encoding", options.encoding, "Of the CSV files, such as windows-1250 (default: detected)")
      ->type_name("NAME")
      ->each(check_encoding);
  return command;
}

void add_match(CLI::App& app, LogArguments& arguments) {
  CLI::App& command =
      add_log_command(app, "match", "Cut GPS logs into trips, and follow those on the roads", arguments);
  command.add_option("-o,--output", arguments.options.output, "A file to write (default: standard output)")
      ->type_name("PATH");
  command.add_option("--format", arguments.format, "Default: by the output's suffix, else csv")
      ->check(CLI::IsMember({"csv", "geojson"}));
  command.callback([&] { run_match(arguments); });
}

void add_learn(CLI::App& app, LogArguments& arguments) {
  LearnOptions& options = arguments.options;
  CLI::App& command =
      add_log_command(app, "learn", "Learn typical speeds from GPS logs, for build --speeds", arguments);
  command.add_option("-o,--output", options.output, "The CSV file of speeds to write")->type_name("PATH")->required();
  command.add_option("--report", arguments.report, "Also write an HTML page, with the error by hour and a map")
      ->type_name("PATH");
  command.add_option("--save-totals", options.save_totals, "Also write what a later run needs of these logs")
      ->type_name("PATH");
  command.add_option("--totals", options.totals, "Add totals that were saved before; may be repeated")
      ->type_name("PATH")
      ->allow_extra_args(false);
  command.callback([&] { run_learn(arguments); });
}

ArgumentUsage usage_of(const CLI::Option& option) {
  ArgumentUsage usage = {.help = option.get_description(),
                         .default_value = option.get_default_str(),
                         .repeats = option.get_expected_max() > 1};
  if (option.get_group() != CLI::OptionDefaults().get_group()) usage.group = option.get_group();
  for (const std::string& name : option.get_snames()) usage.flags.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) usage.flags.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return {.flags = usage.flags, .help = usage.help, .group = usage.group};
  const std::string type = option.get_type_name();  // Such as "TEXT:{long,wide}".
  usage.value = usage.flags.empty() ? option.get_name() : type.substr(0, type.find(':'));
  if (const std::size_t brace = type.find('{'); brace != std::string::npos)
    usage.choices = CLI::detail::split(type.substr(brace + 1, type.find('}') - brace - 1), ',');
  return usage;
}

// The program itself, and then each command that its help lists.
std::vector<CommandUsage> usage_of(const CLI::App& app) {
  std::vector commands = app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
  commands.insert(commands.begin(), &app);
  std::vector<CommandUsage> usage;
  for (const CLI::App* command : commands) {
    usage.push_back({command->get_name(), command->get_description()});
    for (const CLI::Option* option : command->get_options())
      (option->nonpositional() ? usage.back().options : usage.back().operands).push_back(usage_of(*option));
  }
  return usage;
}

void add_usage_commands(CLI::App& app, std::string& shell) {
  CLI::App& completion = *app.add_subcommand("completion", "Print a shell's completion script");
  completion.add_option("shell", shell)->required()->check(CLI::IsMember({"bash", "zsh", "fish"}));
  completion.callback([&] { fmt::print("{}", completion_script(shell, usage_of(app))); });
  app.add_subcommand("options", "Print the reference of options")->group("")->callback([] {
    fmt::print("{}", http::option_manual());
  });
  app.add_subcommand("commands", "Print the reference of commands")->group("")->callback([&] {
    fmt::print("{}", command_reference(usage_of(app)));
  });
  app.add_subcommand("man", "Print the manual page")->group("")->callback([&] {
    fmt::print("{}", manual_page(usage_of(app)));
  });
}

// CLI11 gives an option the next argument, whatever that is.
void refuse_flags_as_paths(CLI::App& command) {
  for (CLI::Option* const option : command.get_options()) {
    if (!option->get_type_name().ends_with("PATH")) continue;
    option->check([](const std::string& path) {
      return path.starts_with("--")
                 ? fmt::format("needs a path, not the flag {0}; for a file of that name, write ./{0}", printable(path))
                 : "";
    });
  }
}

}  // namespace

int run(int argc, char** argv) {
  CLI::App app("Exact routes and travel-time tables on OpenStreetMap roads.", "waymark");
  app.set_version_flag("--version", fmt::format("waymark {}", version()));
  app.require_subcommand(0, 1);

  BuildArguments build;
  ServeArguments serve;
  RouteArguments route;
  TableArguments table;
  CompareArguments compare;
  EventsArguments events;
  LogArguments logs;
  std::string name;
  bool as_json = false;
  add_build(app, build);
  add_serve(app, serve);
  add_route(app, route);
  add_table(app, table);
  add_trip(app, route);
  add_isochrone(app, route);
  add_nearest(app, route);
  add_compare(app, compare);
  add_events(app, events);
  add_match(app, logs);
  add_learn(app, logs);
  add_dataset_command(app, "info", "Describe a dataset", name)
      .callback([&] { run_info(name, as_json); })
      ->add_flag("--json", as_json, "Print JSON");
  add_dataset_command(app, "verify", "Check all of a dataset, and sample routes against Dijkstra", name).callback([&] {
    run_verify(name);
  });
  CLI::App& profile = *app.add_subcommand("profile", "Print a built-in profile, to copy and edit");
  profile.add_option("name", name, "car, truck, bike or foot")->required();
  profile.callback([&] { fmt::print("{}", builtin_profile(name)); });
  add_usage_commands(app, name);

  for (CLI::App* const command : app.get_subcommands(nullptr)) refuse_flags_as_paths(*command);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return kWrongUsage;
  }
  if (std::fflush(stdout) != 0)
    throw Error(ErrorCode::kIo, "cannot write the result: " + std::generic_category().message(errno));
  return 0;
}

}  // namespace waymark::cli
