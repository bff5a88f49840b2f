#include "preprocess/profiles/profile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "engine/base/profile_names.h"
#include "engine/base/text_file.h"
#include "engine/weighting/measures.h"
#include "preprocess/profiles/builtin.h"
#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/limit_values.h"
#include "preprocess/profiles/tag_values.h"
#include "waymark/build.h"

namespace waymark {
namespace {

struct Range {
  double low;
  double high;
};

constexpr Range kSize = {0, 1000};
constexpr Range kSpeed = {0.1, 1000};
constexpr Range kShare = {0.01, 10};
constexpr Range kFactor = {1, 100};
constexpr Range kWait = {0, 86400};
constexpr Range kSeconds = {0, 300};  // A turn and a delay together must fit a Move.

// A value in a profile file, with what an error about it must say.
class Field {
 public:
  Field(const toml::node* node, std::string name, const std::string& file)
      : node_(node), name_(std::move(name)), file_(file) {}

  [[noreturn]] void fail(std::string_view complaint) const {
    throw Error(ErrorCode::kBadInput, fmt::format("{}:{}: {} {}", file_, node_->source().begin.line, name_, complaint));
  }

  Field operator[](std::string_view key) const {
    return {node_ != nullptr ? table().get(key) : nullptr, child_name(key), file_};
  }

  Field required(std::string_view key) const {
    if ((*this)[key].node_ == nullptr)
      throw Error(ErrorCode::kBadInput, fmt::format("{}: {} is missing", file_, child_name(key)));
    return (*this)[key];
  }

  // A misspelt key must not pass for an absent one.
  Field with_keys(std::initializer_list<std::string_view> keys) const {
    for_each([&](std::string_view key, const Field& field) {
      if (std::ranges::find(keys, key) == keys.end())
        field.fail(fmt::format("is unknown; expected one of: {}", fmt::join(keys, ", ")));
    });
    return *this;
  }

  double number(Range range, double otherwise = 0) const {
    if (node_ == nullptr) return otherwise;
    const double value = node_->is_number() ? node_->value_or(-1.0) : -1;
    if (std::isnan(value) || value < range.low || value > range.high)
      fail(fmt::format("must be a number from {} to {}", range.low, range.high));
    return value;
  }

  bool flag(bool otherwise) const {
    if (node_ != nullptr && !node_->is_boolean()) fail("must be true or false");
    return node_ != nullptr ? node_->value_or(otherwise) : otherwise;
  }

  std::string text(const std::string& otherwise = {}) const {
    if (node_ != nullptr && !node_->is_string()) fail("must be text in quotes");
    return node_ != nullptr ? node_->value_or(otherwise) : otherwise;
  }

  std::vector<Field> list() const {
    std::vector<Field> fields;
    if (node_ == nullptr) return fields;
    if (!node_->is_array()) fail("must be a list in square brackets");
    for (const toml::node& element : *node_->as_array()) fields.emplace_back(&element, "an element of " + name_, file_);
    return fields;
  }

  Words words() const {
    Words words;
    for (const Field& element : list()) words.insert(element.text());
    return words;
  }

  NumberByWord numbers(Range range) const {
    NumberByWord numbers;
    for_each([&](std::string_view key, const Field& field) { numbers.emplace(key, field.number(range)); });
    return numbers;
  }

  TagSet tag_set() const {
    TagSet tags;
    for_each([&](std::string_view key, const Field& field) { tags.emplace(key, field.words()); });
    return tags;
  }

  NumberByTag numbers_by_tag(Range range) const {
    NumberByTag numbers;
    for_each([&](std::string_view key, const Field& field) { numbers.emplace(key, field.numbers(range)); });
    return numbers;
  }

  TurnTimes::ByAngle by_angle() const {
    TurnTimes::ByAngle seconds{};
    const std::vector<Field> fields = list();
    if (node_ != nullptr && fields.size() != seconds.size()) fail("must hold five numbers");
    std::ranges::transform(fields, seconds.begin(), [](const Field& field) { return field.number(kSeconds); });
    return seconds;
  }

 private:
  const toml::table& table() const {
    if (!node_->is_table()) fail("must be a table");
    return *node_->as_table();
  }

  std::string child_name(std::string_view key) const {
    return fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key);
  }

  void for_each(const std::function<void(std::string_view, const Field&)>& visit) const {
    if (node_ == nullptr) return;
    for (const auto& [key, node] : table()) visit(key.str(), Field(&node, child_name(key.str()), file_));
  }

  const toml::node* node_;  // Null if the file leaves it out.
  std::string name_;
  const std::string& file_;
};

std::string builtin_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, text] : builtin_profiles()) names.push_back(name.substr(0, name.find('.')));
  return fmt::format("{}", fmt::join(names, ", "));
}

void read_vehicle(const Field& root, Profile& profile) {
  const Field vehicle = root["vehicle"].with_keys(
      {"height", "width", "length", "weight", "axle_load", "hazmat", "tunnel_code", "traits"});
  profile.traits = vehicle["traits"].words();
  auto& size = profile.vehicle.of;
  for (std::size_t i = 0; i < kMeasures.size(); ++i)
    size[i] = Size::units(vehicle[kMeasures[i].name].number(Range{0, kMeasures[i].largest}));
  const std::optional<TunnelCode> code = parse_tunnel_code(vehicle["tunnel_code"].text("B"));
  if (!code) vehicle["tunnel_code"].fail(R"(must be "B", "C", "D" or "E")");
  if (vehicle["hazmat"].flag(false) || !vehicle["tunnel_code"].text().empty())
    size[Size::kHazmat] = Size::hazard(*code);
  if (size[Size::kWeight] > 0) size[Size::kAxleLoad] = std::min(size[Size::kAxleLoad], size[Size::kWeight]);

  const Field width = root["road_width"].with_keys({"up_to", "slack", "least"});
  profile.width = {width["up_to"].number(kSize), width["slack"].number(kSize), width["least"].number(kSize)};
}

void read_access(const Field& root, Profile& profile) {
  const Field access = root["access"].with_keys({"classes", "lighter_classes", "passenger", "open", "destination",
                                                 "closed", "by_permission", "by_own_permission", "by_lane",
                                                 "classes_by_weight", "private", "for_deliveries"});
  for (const Field& name : access.required("classes").list()) profile.classes.push_back(name.text());
  profile.lighter_classes = access["lighter_classes"].words();
  profile.classes_by_weight = access["classes_by_weight"].numbers(kSize);
  profile.is_passenger = access["passenger"].flag(false);
  profile.permission_ways = access["by_permission"].tag_set();
  profile.own_permission_ways = access["by_own_permission"].tag_set();
  const Field ways = access["for_deliveries"].with_keys({"on", "paved", "dislike"});
  profile.for_deliveries = {ways["on"].words(), ways["paved"].tag_set(), ways["dislike"].number(kFactor, 1)};
  profile.reads_lanes = access["by_lane"].flag(false);
  profile.open_values = access.required("open").words();
  profile.destination_values = access["destination"].words();
  profile.private_values = access["private"].words();
  profile.closed_values = access.required("closed").words();
  profile.closed_ways = root["closed"].tag_set();
  profile.toll_classes = root["tolls"].with_keys({"by_weight"})["by_weight"].numbers(kSize);

  const Field oneway =
      root["oneway"].with_keys({"obey", "obey_on", "implied", "contraflow", "forward", "backward", "separate"});
  profile.obeys_oneway = oneway["obey"].flag(true);
  profile.binding_oneway = oneway["obey_on"].tag_set();
  profile.implied_oneway = oneway["implied"].tag_set();
  profile.contraflow = oneway["contraflow"].tag_set();
  profile.opens_forward = oneway["forward"].tag_set();
  profile.opens_backward = oneway["backward"].tag_set();
  profile.separate_tracks = oneway["separate"].tag_set();
}

void read_barriers(const Field& root, Profile& profile) {
  const Field barriers = root["barriers"].with_keys(
      {"passable", "blocking", "heights", "known", "main_roads", "beside_crossings", "toll"});
  profile.known_barriers = barriers["known"].words();
  profile.main_roads = barriers["main_roads"].tag_set();
  profile.barriers_beside_crossings = barriers["beside_crossings"].words();
  profile.toll_points = barriers["toll"].tag_set();
  profile.passable_barriers = barriers["passable"].words();
  profile.blocking_barriers = barriers["blocking"].tag_set();
  profile.barrier_heights = barriers["heights"].numbers(kSize);
}

void read_truck_limits(Profile& profile) {
  const std::string file = "truck_speeds.toml";
  const toml::table countries = toml::parse(builtin_tables().at(file));
  for (const auto& [code, node] : countries) {
    const Field roads =
        Field(&node, std::string(code.str()), file).with_keys({"motorway", "expressway", "dual", "other"});
    const auto limit = [&](std::string_view road, std::optional<double> otherwise) {
      const std::string clauses = roads[road].text();
      return clauses.empty() ? otherwise : parse_speed_kmh(value_for(profile, clauses));
    };
    LegalLimits& limits = profile.legal_limits[to_lower(code.str())];
    limits.other = limit("other", std::nullopt);
    limits.dual = limit("dual", limits.other);
    limits.expressway = limit("expressway", limits.dual);
    limits.motorway = limit("motorway", limits.expressway);
  }
}

void read_speeds(const Field& root, Profile& profile) {
  const Field speed =
      root["speed"].with_keys({"top", "share_of_limit", "follows_limit", "highway", "highway_by_permission", "route",
                               "zones", "caps", "two_way_caps", "truck_limits", "without_highway"});
  profile.top_speed_kmh = speed.required("top").number(kSpeed);
  profile.share_of_limit = speed["share_of_limit"].number(kShare, 1);
  profile.follows_limit = speed["follows_limit"].flag(true);
  profile.highway_speeds = speed.required("highway").numbers(kSpeed);
  profile.permission_speeds = speed["highway_by_permission"].numbers(kSpeed);
  profile.other_speeds = speed["without_highway"].numbers_by_tag(kSpeed);
  profile.route_speeds = speed["route"].numbers(kSpeed);
  for (const auto& [zone, limit] : speed["zones"].numbers(kSpeed)) profile.zone_limits[to_lower(zone)] = limit;
  profile.speed_caps = speed["caps"].numbers_by_tag(kSpeed);
  profile.two_way_caps = speed["two_way_caps"].numbers_by_tag(kSpeed);
  if (speed["truck_limits"].flag(false)) read_truck_limits(profile);
  profile.dislikes = root["dislike"].numbers_by_tag(kFactor);
  profile.delays = root["delays"].numbers_by_tag(kSeconds);

  const Field pushing = root["pushing"].with_keys({"on", "speed", "dislike", "signs"});
  profile.pushing = {pushing["on"].words(), pushing["speed"].number(kSpeed, profile.top_speed_kmh),
                     pushing["dislike"].number(kFactor, 1), pushing["signs"].tag_set()};

  const Field ferries = root["ferries"].with_keys({"share_of_interval", "longest_wait"});
  profile.share_of_interval = ferries["share_of_interval"].number({0, 1});
  profile.longest_wait_s = ferries["longest_wait"].number(kWait, kWait.high);
}

void read_turns(const Field& root, Profile& profile) {
  const Field turns = root["turns"].with_keys({"driving_side", "with_traffic", "across_traffic", "u_turn",
                                               "u_turns_anywhere", "turning_places", "obey_restrictions", "signals",
                                               "one_junction", "round", "into_driveway", "rejoin"});
  const std::string side = turns["driving_side"].text("auto");
  if (side != "auto" && side != "right" && side != "left")
    turns["driving_side"].fail(R"(must be "auto", "right" or "left")");
  if (side != "right") profile.turns.side = side == "left" ? DrivingSide::kLeft : DrivingSide::kUnknown;
  profile.turns.with_traffic = turns["with_traffic"].by_angle();
  profile.turns.across_traffic = turns["across_traffic"].by_angle();
  profile.turns.u_turn_s = turns["u_turn"].number(kSeconds);
  profile.turns.u_turns_anywhere = turns["u_turns_anywhere"].flag(false);
  profile.obeys_restrictions = turns["obey_restrictions"].flag(true);
  profile.turning_places = turns["turning_places"].tag_set();
  profile.signals = turns["signals"].tag_set();
  profile.turns.one_junction_m = turns["one_junction"].number({0, 100});
  profile.turns.into_driveway_s = turns["into_driveway"].number(kSeconds);
  const Field rejoin = turns["rejoin"].with_keys({"seconds", "within", "other_roads"});
  profile.turns.rejoin = {rejoin["seconds"].number(kSeconds), rejoin["within"].number({0, 10'000}),
                          rejoin["other_roads"].number(kSize)};

  const Field round =
      turns["round"].with_keys({"degrees", "room", "seconds_per_metre", "doubles_at", "share_at_turning_places"});
  const double length_m = static_cast<double>(profile.vehicle.of[Size::kLength]) / static_cast<double>(Size::units(1));
  const TurnTimes::Round usual;
  // More room would have every city block remembered.
  constexpr double kMostRoomM = 60;
  profile.turns.round = {round["degrees"].number({120, 180}, usual.degrees),
                         std::min(kMostRoomM, length_m * round["room"].number({0, 10})),
                         length_m * round["seconds_per_metre"].number({0, 100}),
                         round["doubles_at"].number(kSpeed, usual.doubles_at_kmh),
                         round["share_at_turning_places"].number({0, 1})};
}

void read_snapping(const Field& root, Profile& profile) {
  SnapRules& rules = profile.snapping;
  const Field snapping = root["snapping"].with_keys(
      {"in_tunnel", "on_motorway", "to_street", "to_named_street", "passage", "no_stopping"});
  profile.no_stopping = snapping["no_stopping"].tag_set();
  rules = {snapping["in_tunnel"].number(kSize, rules.in_tunnel_m),
           snapping["on_motorway"].number(kSize, rules.on_motorway_m),
           snapping["to_street"].number(kSize, rules.to_street_m),
           snapping["to_named_street"].number(kSize, rules.to_named_street_m),
           snapping["passage"].number(kSize, rules.passage_m)};
}

// Tables merge key by key. `false` in place of a number, a list or a table removes it. Nodes are moved, because a
// copy would forget its line.
void merge_into(toml::table& base, toml::table& changes) {
  for (auto&& [key, node] : changes) {
    toml::node* const old = base.get(key.str());
    if (old != nullptr && old->is_table() && node.is_table()) {
      merge_into(*old->as_table(), *node.as_table());
    } else if (old != nullptr && !old->is_boolean() && node.is_boolean() && !node.value_or(true)) {
      base.erase(key.str());
    } else {
      node.visit([&, &name = key](auto& value) { base.insert_or_assign(name, std::move(value)); });
    }
  }
}

toml::table parse_document(std::string_view definition, const std::string& file) {
  toml::table document;
  try {
    document = toml::parse(definition);
  } catch (const toml::parse_error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
  if (!document.contains("extends")) return document;
  const Field extends = Field(&document, "", file)["extends"];
  const std::string name = fmt::format("{}.toml", resolve_alias(extends.text()));
  if (!builtin_profiles().contains(name)) extends.fail(fmt::format("must be one of: {}", builtin_names()));
  toml::table base = parse_document(builtin_profiles().at(name), name);
  merge_into(base, document);
  return base;
}

Profile parse_profile(std::string definition, const std::string& file) {
  const toml::table document = parse_document(definition, file);
  const Field root = Field(&document, "", file)
                         .with_keys({"name", "extends", "mode", "minimise", "continue_straight", "vehicle", "access",
                                     "oneway", "closed", "speed", "dislike", "barriers", "delays", "turns",
                                     "road_width", "ferries", "pushing", "snapping", "tolls"});
  Profile profile = {.name = root.required("name").text(), .definition = std::move(definition)};
  if (!is_profile_name(profile.name)) root["name"].fail("must consist of letters, digits, _ and -");
  const std::string goal = root["minimise"].text("time");
  if (goal != "time" && goal != "distance") root["minimise"].fail(R"(must be "time" or "distance")");
  profile.mode = root["mode"].text(profile.mode);
  profile.minimises_distance = goal == "distance";
  profile.continue_straight = root["continue_straight"].flag(false);
  read_vehicle(root, profile);
  read_access(root, profile);
  read_barriers(root, profile);
  read_speeds(root, profile);
  read_turns(root, profile);
  read_snapping(root, profile);
  return profile;
}

}  // namespace

std::string_view builtin_profile(std::string_view name) {
  const std::string resolved = fmt::format("{}.toml", resolve_alias(name));
  if (builtin_profiles().contains(resolved)) return builtin_profiles().at(resolved);
  throw Error(ErrorCode::kBadInput,
              fmt::format("no built-in profile is called \"{}\"; there are: {}", name, builtin_names()));
}

Profile load_profile(const std::string& name_or_path) {
  const bool is_path = name_or_path.find_first_of("./") != std::string::npos;
  return parse_profile(is_path ? read_text_file(name_or_path) : std::string(builtin_profile(name_or_path)),
                       name_or_path);
}

}  // namespace waymark
