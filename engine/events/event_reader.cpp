#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/base/encoding.h"
#include "engine/base/geojson.h"
#include "engine/base/utf8.h"
#include "engine/clock/time_zone.h"
#include "engine/events/event_check.h"
#include "engine/events/event_json.h"
#include "engine/weighting/measures.h"

namespace waymark {
namespace {

using Json = nlohmann::json;

Error invalid(const std::string& message) { return {ErrorCode::kInvalidValue, message}; }

// Finds, before any tree is built, what building it would pass over or choke on.
class Survey : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_array(std::size_t /*size*/) override { return enter(false); }
  bool end_array() override { return leave(); }
  bool end_object() override { return leave(); }

  bool start_object(std::size_t /*size*/) override {
    if (!levels_.empty() && !levels_.back().is_object && levels_.size() <= 2) check_event_count(++events_);
    return enter(true);
  }

  bool key(string_t& key) override {
    if (!levels_.back().keys.insert(key).second)
      throw invalid(fmt::format("the key {} is given twice in one object", quote(key)));
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view cause = error.what();
    throw invalid(printable(cause.substr(cause.find("] ") + 2, 200)));
  }

 private:
  struct Level {
    bool is_object;
    std::set<std::string> keys;
  };

  bool enter(bool is_object) {
    constexpr std::size_t kDeepest = 20;
    if (levels_.size() == kDeepest)
      throw Error(ErrorCode::kTooBig, fmt::format("the JSON is nested more than {} levels deep", kDeepest));
    levels_.push_back({is_object, {}});
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return true;
  }

  std::vector<Level> levels_;
  std::size_t events_ = 0;
};

// An object's members. A null counts as none, and one that nobody has asked for is a mistake.
class Members {
 public:
  explicit Members(const Json& object) : object_(object) {
    if (!object.is_object()) throw invalid(fmt::format("expected an object, but found {}", quote(object.dump())));
  }

  const Json* find(std::string_view key) {
    known_.push_back(key);
    const auto member = object_.find(key);
    return member != object_.end() && !member->is_null() ? &*member : nullptr;
  }

  template <class T>
  std::optional<T> get(std::string_view key, bool (Json::*suits)() const noexcept, std::string_view expected) {
    const Json* const value = find(key);
    if (value != nullptr && !(value->*suits)())
      throw invalid(fmt::format("{} takes {}, not {}", key, expected, quote(value->dump())));
    return value != nullptr ? std::optional(value->get<T>()) : std::nullopt;
  }

  std::string text(std::string_view key) { return get<std::string>(key, &Json::is_string, "a string").value_or(""); }
  std::optional<bool> flag(std::string_view key) { return get<bool>(key, &Json::is_boolean, "true or false"); }
  std::optional<double> number(std::string_view key) { return get<double>(key, &Json::is_number, "a number"); }

  // A single item stands for a list of one.
  std::span<const Json> list(std::string_view key) {
    const Json* const value = find(key);
    if (value == nullptr) return {};
    if (value->is_array() && value->empty()) throw invalid(fmt::format("{} is an empty list; leave it out", key));
    return value->is_array() ? std::span(value->get_ref<const Json::array_t&>()) : std::span(value, 1);
  }

  void refuse_others() const {
    for (const auto& member : object_.items()) {
      if (std::ranges::count(known_, member.key()) == 0)
        throw invalid(fmt::format("the key {} is unknown, and would be ignored", quote(member.key())));
    }
  }

 private:
  const Json& object_;
  std::vector<std::string_view> known_;
};

// JavaScript writes large ids as strings, and a data frame may make 7.0 of 7.
std::vector<std::int64_t> osm_ids(Members& members, std::string_view key) {
  std::vector<std::int64_t> ids;
  for (const Json& item : members.list(key)) {
    const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), ids.emplace_back());
    if (const std::string_view rest(end, text.data() + text.size());
        error != std::errc() || (!rest.empty() && rest != ".0"))
      throw invalid(fmt::format("{} takes OSM ids, not {}", key, quote(item.dump())));
  }
  return ids;
}

void read_place(Members& members, Event& event) {
  event.ways = osm_ids(members, "ways");
  event.nodes = osm_ids(members, "nodes");
  if (const Json* const line = members.find("line")) add_lines(*line, "line", event.line);
  if (const Json* const area = members.find("area")) add_polygons(*area, "area", event.area);
  event.both_directions = members.flag("both_directions").value_or(true);
  for (const Json& name : members.list("profiles")) {
    if (!name.is_string()) throw invalid(fmt::format("profiles takes names, not {}", quote(name.dump())));
    event.profiles.push_back(name.get<std::string>());
  }
}

void read_effect(Members& members, Event& event) {
  event.closed = members.flag("closed").value_or(false);
  event.speed_kmh = members.number("speed");
  const Json* const given = members.find("limits");
  if (given == nullptr) return;
  Members limits(*given);
  for (std::size_t i = 0; i < kMeasures.size(); ++i)
    event.limits.*kLimitFields.at(i) = limits.number(kMeasures.at(i).name);
  limits.refuse_others();
}

void read_times(Members& members, std::string_view usual_zone, Event& event) {
  event.schedule = members.text("schedule");
  event.timezone = members.text("timezone");
  for (const auto& [key, time] : {std::pair("starts", &event.starts), std::pair("ends", &event.ends)}) {
    if (const std::string text = members.text(key); !text.empty())
      *time = parse_instant(text, event.timezone.empty() ? usual_zone : event.timezone);
  }
}

// With a place among its properties, a feature is from a list of ours, and its geometry is what was bound.
void read_geometry(const Json& geometry, Members& members, Event& event) {
  const Json* const first_bound = members.find("first_bound");
  const std::string checksum = members.text("geometry_checksum");
  event.binding = {.ways = osm_ids(members, "bound_ways"), .seal = members.text("seal")};
  const bool has_place = !event.ways.empty() || !event.nodes.empty() || !event.line.empty() || !event.area.empty();
  if (!has_place && !geometry.is_null()) {
    const bool is_area = geometry.is_object() && geometry.value("type", Json()).dump().ends_with("Polygon\"");
    return is_area ? add_polygons(geometry, "geometry", event.area) : add_lines(geometry, "geometry", event.line);
  }
  if (!checksum.empty() && !geometry.is_null()) {
    add_lines(geometry, "geometry", event.binding.roads);
    if (geometry_checksum(event.binding.roads) != checksum)
      throw invalid("its geometry has been changed; to make that its place, remove its ways, nodes or line");
  }
  if (first_bound != nullptr) add_lines(*first_bound, "first_bound", event.binding.roads = {});
}

bool is_of_type(const Json& object, std::string_view type) {
  return object.is_object() && object.value("type", Json()) == type;
}

Event read_event(const Json& object, std::size_t position, std::string_view zone) {
  const Json none;
  const bool is_feature = is_of_type(object, "Feature");
  const auto member = [&](const char* key) -> const Json& {
    return is_feature && object.contains(key) ? object[key] : none;
  };
  Event event;
  try {
    Members members(is_feature ? member("properties") : object);
    const Json* const own_id = members.find("id");
    if (const Json& id = own_id != nullptr ? *own_id : member("id"); id.is_string() || id.is_number_integer())
      event.id = id.is_string() ? id.get<std::string>() : id.dump();
    event.note = members.text("note");
    read_place(members, event);
    read_effect(members, event);
    read_times(members, zone, event);
    read_geometry(member("geometry"), members, event);
    for (const std::string_view listed : {"state", "fits", "misfit"}) members.find(listed);
    members.refuse_others();
  } catch (const Error& error) {
    if (event.id.empty()) throw Error(error.code(), fmt::format("event {}: {}", position + 1, error.what()));
    throw about_event(event.id, error);
  }
  return event;
}

std::vector<Event> read_events(std::string_view bytes, std::string_view timezone, bool needs_list) {
  const std::optional<std::string> text = decode_text(bytes);
  if (!text) throw invalid("this is not text in UTF-8, UTF-16 or Windows-1252");
  Survey survey;
  Json::sax_parse(*text, &survey);
  const Json document = Json::parse(*text);
  const bool is_collection = is_of_type(document, "FeatureCollection");
  if (is_collection && !(document.contains("features") && document["features"].is_array()))
    throw invalid("the FeatureCollection lacks its list of features");
  const Json& list = is_collection ? document["features"] : document;
  if (!list.is_array() && needs_list)
    throw invalid("expected a list or a FeatureCollection, as this replaces all events");
  if (!list.is_array()) return {read_event(list, 0, timezone)};
  std::vector<Event> events;
  for (const Json& object : list) events.push_back(read_event(object, events.size(), timezone));
  return events;
}

}  // namespace

std::vector<Event> parse_events(std::string_view bytes, std::string_view timezone) {
  return read_events(bytes, timezone, false);
}

std::vector<Event> parse_event_list(std::string_view bytes, std::string_view timezone) {
  return read_events(bytes, timezone, true);
}

}  // namespace waymark
