#include "waymark/build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "engine/base/stopwatch.h"
#include "engine/cch/customization.h"
#include "engine/store/store.h"
#include "preprocess/ch/assembly.h"
#include "preprocess/ch/dissected.h"
#include "preprocess/dimacs/dimacs_reader.h"
#include "preprocess/landmarks/selection.h"
#include "preprocess/landmarks/tables.h"
#include "preprocess/network/example_trip.h"
#include "preprocess/network/expansion.h"
#include "preprocess/network/markings.h"
#include "preprocess/network/rejoins.h"
#include "preprocess/network/restrictions.h"
#include "preprocess/network/side_roads.h"
#include "preprocess/network/turn_rounds.h"
#include "preprocess/osm/osm_reader.h"
#include "preprocess/partition/fronts.h"
#include "preprocess/profiles/legal_limits.h"
#include "preprocess/timing/timed_parts.h"

namespace waymark {
namespace {

constexpr unsigned kMostLandmarks = 64;

std::vector<InputFile> inspect_inputs(const BuildOptions& options) {
  if (options.inputs.empty() || options.output.empty())
    throw Error(ErrorCode::kInvalidOptions, "a build needs an input and an output");
  if (options.landmarks > kMostLandmarks)
    throw Error(ErrorCode::kInvalidOptions, fmt::format("at most {} landmarks are possible", kMostLandmarks));
  std::vector<InputFile> inputs;
  inputs.reserve(options.inputs.size());
  for (const std::filesystem::path& path : options.inputs) inputs.push_back(inspect_input(path));
  if ((!options.speeds.empty() || !options.patches.empty()) && inputs.front().is_dimacs())
    throw Error(ErrorCode::kInvalidOptions, "a DIMACS graph brings its own weights and takes no speeds or patches");
  return inputs;
}

std::vector<Profile> load_profiles(std::vector<std::string> names, bool is_dimacs) {
  if (is_dimacs) {
    if (names.empty() || names == std::vector{dimacs_profile().name}) return {dimacs_profile()};
    throw Error(ErrorCode::kInvalidOptions, "a DIMACS graph brings its own weights and takes no profile");
  }
  if (names.empty()) names = {"car"};
  std::vector<Profile> profiles;
  for (const std::string& name : names) {
    Profile profile = load_profile(name);
    if (std::ranges::count(profiles, profile.name, &Profile::name) > 0) {
      throw Error(ErrorCode::kBadInput, fmt::format("{}: another profile is already named {}", name, profile.name));
    }
    profiles.push_back(std::move(profile));
  }
  return profiles;
}

std::vector<Profile> in_country(std::vector<Profile> profiles, const std::string& code) {
  if (code.empty()) return profiles;
  const std::optional<std::string> country = parse_country(code);
  if (!country)
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("country must be a code such as DE or GB-SCT, not \"{}\"", code));
  for (Profile& profile : profiles) profile.country = *country;
  return profiles;
}

// Each part is written as soon as it is complete and freed as soon as it is no longer needed.
class Build {
 public:
  explicit Build(const BuildOptions& options)
      : options_(options),
        inputs_(inspect_inputs(options)),
        is_dimacs_(std::ranges::any_of(inputs_, &InputFile::is_dimacs)),
        profiles_(in_country(load_profiles(options.profiles, is_dimacs_), options.country)),
        timed_parts_(options),
        workers_(options.threads),
        store_(options.output) {}

  BuildReport run() && {
    stage("read", [&](const Progress& progress) { read_map(progress); });
    std::map<std::string, ProfileSettings> settings;
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
      build_profile(i);
      const Profile& profile = profiles_[i];
      settings[profile.name] = {profile.continue_straight, profile.vehicle.of, profile.top_speed_kmh, profile.mode,
                                profile.definition,        profile.snapping};
    }
    timed_parts_.finish(report_);
    // No progress is reported after the swap: an exception from it would disown a finished build.
    report_progress("store", 0);
    const Stopwatch stopwatch;
    report_.dataset = store_.commit(std::move(report_.dataset), std::move(settings));
    report_.stages.push_back({"store", stopwatch.seconds()});
    return std::move(report_);
  }

 private:
  void report_progress(std::string_view name, double fraction) const {
    if (options_.on_progress) options_.on_progress({name, fraction});
  }

  double stage(const std::string& name, const std::function<void(const Progress&)>& work) {
    report_progress(name, 0);
    const Stopwatch stopwatch;
    work([&](double fraction) { report_progress(name, fraction); });
    return_free_memory();
    report_.stages.push_back({name, stopwatch.seconds()});
    return report_.stages.back().seconds;
  }

  RoadMap read_osm_inputs(const Progress& progress) {
    std::vector<InputFile> patch_files;
    for (const std::filesystem::path& path : options_.patches)
      report_.dataset.sources.push_back(patch_files.emplace_back(open_input(path)).source);
    Patches patches(patch_files, profiles_);

    // The largest first, so that the order of the arguments decides no tie.
    std::vector<std::size_t> order(inputs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t i) {
      return std::tie(inputs_[i].source.bytes, inputs_[i].source.name, inputs_[i].path);
    });
    std::vector<OsmFile> files;
    files.reserve(order.size());
    for (const std::size_t i : order) files.emplace_back(inputs_[i], options_.threads);
    RoadMap map = read_osm(files, patches, profiles_, progress);
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!files[i].timestamp().empty()) report_.dataset.sources[order[i]].timestamp = files[i].timestamp();
    }
    std::ranges::move(patches.warnings(), std::back_inserter(map.warnings));
    return map;
  }

  void read_map(const Progress& progress) {
    for (const InputFile& input : inputs_) report_.dataset.sources.push_back(input.source);
    map_ = is_dimacs_ ? read_dimacs(inputs_) : read_osm_inputs(progress);
    report_.ways = map_.way_ids.size();
    report_.nodes = map_.node_ids.size() - map_.missing_nodes;
    report_.warnings = std::move(map_.warnings);
    report_.unread_tags = std::move(map_.unread_tags);
    if (std::ranges::any_of(profiles_, lacks_legal_limits))
      report_.warnings.push_back(
          fmt::format("no speed limits for trucks are known for the country {}", options_.country));
    if (map_.missing_nodes > 0) {
      report_.warnings.push_back(
          fmt::format("{} nodes of roads are not in the input; the roads end at those gaps", map_.missing_nodes));
    }
  }

  void build_profile(std::size_t position) {
    ProfileInfo& info = report_.dataset.profiles.emplace_back(
        ProfileInfo{.name = profiles_[position].name, .landmark_count = options_.landmarks});
    Network network;
    std::optional<OriginalEdges> originals;  // For the profile's own vehicle.
    AccessFlags access;
    std::vector<VertexId> sample;
    Cell whole;
    info.graph.build_seconds = stage(info.name + " graph", [&](const Progress& progress) {
      if (position == 0) info.graph.bytes = write_shared_ways();
      Segments segments = build_network(position, info, progress);
      network = std::move(segments.network);
      const Shapes shapes = std::move(segments.shapes);
      const Weighting weighting(network, access_for(network, segments.vehicle_limits, {profiles_[position].vehicle}));
      info.graph.bytes += store_.write(info.name, segments.vehicle_limits);
      release(segments);
      info.graph.bytes += store_.write(info.name, network);
      info.graph.bytes += store_.write(info.name, weighting.access());
      info.graph.bytes += store_.write(info.name, find_connectivity(weighting));
      {
        const Components components = strong_components(weighting.graph());
        info.example_trip = example_trip(weighting, shapes, components);
        sample = sample_vertices(components);
      }
      whole = whole_network(network, shapes);
      if (position + 1 == profiles_.size()) release(ways_);
      release(network.exits);
      access = weighting.access();
    });

    std::optional<Dissection> grid;
    info.cch.build_seconds = stage(info.name + " CCH", [&](const Progress& progress) {
      Dissection dissection = lay_out_fronts(network, find_separators(network, std::move(whole), workers_, progress));
      info.cch.bytes = store_.write(info.name, dissection);
      if (is_grid_like(dissection)) grid = std::exchange(dissection, {});
      release(dissection);
      // Only now, because laying out the fronts is the peak of a build's memory.
      originals.emplace(Weighting(network, access));
      if (grid) return;
      release(network);
      release(access);
    });

    Hierarchy hierarchy;
    info.ch.build_seconds = stage(info.name + " CH", [&](const Progress& progress) {
      Contraction contraction =
          grid ? contract_as_dissected(*grid, customize(*grid, Weighting(network, access), workers_))
               : contract(originals->graph(), workers_, progress);
      info.ch_edges = contraction.edges.items.size();
      hierarchy = assemble_hierarchy(std::move(contraction), *originals);
      originals.reset();
      info.ch.bytes = store_.write(info.name, hierarchy);
    });

    info.landmarks.build_seconds = stage(info.name + " landmarks", [&](const Progress& progress) {
      Landmarks landmarks;
      if (options_.landmarks > 0) {
        Array<VertexId> vertices = select_landmarks(hierarchy, sample, options_.landmarks, workers_);
        progress(0.5);
        landmarks = tabulate_landmarks(hierarchy, std::move(vertices), workers_);
      }
      info.landmarks.bytes = store_.write(info.name, landmarks);
    });
  }

  // Returns their size in bytes.
  std::uint64_t write_shared_ways() {
    ways_ = share_ways(map_);
    release(map_.node_ids);
    std::uint64_t bytes = store_.write(kSharedByAll, ways_.geometry);
    bytes += store_.write(kSharedByAll, ways_.osm_ids);
    return bytes + store_.write(kSharedByAll, index_osm_ids(map_, ways_));
  }

  Segments build_network(std::size_t position, ProfileInfo& info, const Progress& progress) {
    MapRules rules = std::move(map_.rules[position]);
    Segments segments = cut_into_segments(map_, ways_, rules, profiles_[position].minimises_distance, workers_);
    if (segments.way_of.empty()) throw no_roads(info.name);
    info.graph.bytes += store_.write(info.name, find_side_roads(map_, ways_, rules));
    info.graph.bytes += store_.write(info.name, find_markings(rules, segments));
    const ResolvedRestrictions restrictions = resolve_restrictions(map_, rules, segments);
    if (position + 1 == profiles_.size()) {
      release(map_);
      release(ways_.places);
    }
    info.graph.bytes += store_.write(info.name, segments.shapes);
    info.graph.bytes += store_.write(info.name, order_by_point(segments.shapes));
    info.graph.bytes += store_.write(info.name, RoadIndex(segments.shapes));
    info.graph.bytes += store_.write(info.name, segments.speed_limits);
    info.graph.bytes += store_.write(info.name, timed_parts_.speeds_of(profiles_[position], rules, segments, info));
    const RoadZones zones = timed_parts_.zones_of(segments);
    info.graph.bytes += store_.write(info.name, zones);
    progress(0.5);
    return_free_memory();

    for (const auto& [id, reason] : restrictions.skipped)
      report_.skipped_restrictions.push_back({info.name, id, std::string(reason)});
    const TurnTimes& turns = profiles_[position].turns;
    const TurnCosts turn_costs(segments, rules, turns, workers_);
    release(rules.ways);
    std::vector<PenalisedSequence> penalised;
    find_turn_rounds(segments, turn_costs, turns.round, workers_, penalised);
    find_rejoins(segments.network, turns.rejoin, penalised);
    expand_turns(segments, TurnAutomaton(segments.network.arcs.size(), restrictions.forbidden, penalised), turn_costs,
                 turns.u_turns_anywhere);
    info.graph.bytes += store_.write(info.name, timed_parts_.rules_of(rules, zones, segments, info));
    info.segments = segments.way_of.size();
    info.vertices = segments.network.moves.size();
    info.edges = segments.network.moves.items.size();
    info.skipped_restrictions = restrictions.skipped.size();
    info.restrictions = rules.restrictions.size() - restrictions.skipped.size();
    return segments;
  }

  Error no_roads(const std::string& profile) const {
    std::vector<std::string> names;
    names.reserve(inputs_.size());
    for (const InputFile& input : inputs_) names.push_back(input.path.string());
    const std::string_view hint = map_.missing_nodes > 0 ? ": the nodes of its ways are missing" : "";
    return {ErrorCode::kBadInput,
            fmt::format("{}: no roads for the profile {}{}", fmt::join(names, ", "), profile, hint)};
  }

  const BuildOptions& options_;
  std::vector<InputFile> inputs_;
  bool is_dimacs_;
  std::vector<Profile> profiles_;
  TimedParts timed_parts_;
  Workers workers_;
  StoreWriter store_;
  RoadMap map_;
  SharedWays ways_;
  BuildReport report_;
};

}  // namespace

BuildReport build(const BuildOptions& options) { return Build(options).run(); }

}  // namespace waymark
