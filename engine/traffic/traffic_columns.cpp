#include "engine/traffic/traffic_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/base/utf8.h"

namespace waymark {
namespace {

using enum TrafficColumns::Kind;

bool is_among_words(std::string_view word, std::string_view words) {
  return fmt::format(" {} ", words).find(fmt::format(" {} ", word)) != std::string::npos;
}

// By what is left of a heading without the words that do not tell columns apart.
std::optional<TrafficColumns::Kind> column_named(std::string_view heading) {
  constexpr std::array<std::string_view, kKinds> kHeadings = {
      "from source start",
      "to target end",
      "speed kmh kph speedkmh speedkph edgespeedinkmh currentspeed avgspeed",
      "way",
      "direction dir",
      "expires expiresat expiry until validuntil validto validtill validthrough ends endsat endtime enddate",
      "ttl ttls ttlseconds",
      "starts startsat starttime startdate validfrom validsince begin begins begintime since",
      "unit units speedunit speedunits unitspeed unitofmeasure uom"};
  std::string name = plain_heading(heading);
  for (const std::string_view filler : {"osm", "node"}) {
    if (const std::size_t at = name.find(filler); at != std::string::npos) name.erase(at, filler.size());
  }
  const bool is_id = name.ends_with("id");
  if (is_id || name.ends_with("utc")) name.resize(name.size() - (is_id ? 2 : 3));
  if (is_id && is_among_words(name, kHeadings[kUnit])) return std::nullopt;  // A unit with an id is a vehicle.
  const auto* const known =
      std::ranges::find_if(kHeadings, [&](std::string_view names) { return is_among_words(name, names); });
  return known != kHeadings.end() ? std::optional(static_cast<TrafficColumns::Kind>(known - kHeadings.begin()))
                                  : std::nullopt;
}

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

TrafficColumns::Other kind_of_other(std::string_view heading) {
  using enum TrafficColumns::Other;
  const std::string name = plain_heading(heading);
  if (mentions(name, {"note", "comment", "remark", "descr", "reason"})) return kNote;
  if (mentions(name, {"duration"})) return kDuration;
  const bool bounds = mentions(name, {"end", "finish", "stop", "reopen", "thru", "till", "start", "begin", "from",
                                      "since", "valid", "effective", "schedule", "hours", "period", "before", "after"});
  return bounds || (name.starts_with("to") && name != "today") || name.ends_with("to") ? kBound : kHarmless;
}

bool has_speed_column(const CsvReader& csv) {
  return std::ranges::any_of(csv.cells(), [](std::string_view heading) { return column_named(heading) == kSpeed; });
}

// Passing over such a column would misread the rows.
void refuse_near_miss(const CsvReader& csv, std::string_view heading) {
  const std::string name = plain_heading(heading);
  for (const std::string_view unit : {"mph", "mih", "speedms", "knots"}) {
    if (name.ends_with(unit)) throw csv.error(fmt::format("speeds must be in km/h, not as in {}", quote(heading)));
  }
  const auto has_word = [&](std::string_view word) { return name.starts_with(word) || name.ends_with(word); };
  if (std::ranges::any_of(std::array{"expir", "until", "ttl", "direction"}, has_word) ||
      is_among_words(name, "isclosed active enabled") || (name == "closed" && has_speed_column(csv))) {
    throw csv.error(fmt::format(
        "the column {} would be ignored; call it starts, expires, ttl or direction, or something unlike those",
        quote(heading)));
  }
}

}  // namespace

std::optional<TrafficColumns> read_traffic_heading(const CsvReader& csv) {
  const std::size_t count = csv.cells().size();
  TrafficColumns found;
  found.of.fill(TrafficColumns::kAbsent);
  for (std::size_t i = 0; i < count && count > 1; ++i) {
    const auto kind = column_named(csv.cell(i));
    if (!kind) {
      refuse_near_miss(csv, csv.cell(i));
      found.others.emplace_back(i, kind_of_other(csv.cell(i)));
    }
    if (kind && std::exchange(found.of.at(*kind), i) != TrafficColumns::kAbsent)
      throw csv.error(fmt::format("the column {} repeats another", quote(csv.cell(i))));
  }
  if (found.has(kSpeed) && (found.has(kWay) || (found.has(kFrom) && found.has(kTo)))) return found;
  // A heading in another language stands for OSRM's three columns.
  if (found.of[kSpeed] == TrafficColumns().of[kSpeed]) found.of[kSpeed] = TrafficColumns::kAbsent;
  if (std::ranges::min(found.of) != TrafficColumns::kAbsent)
    throw csv.error("the heading must name the columns from, to and speed, or way and speed");
  return std::nullopt;
}

}  // namespace waymark
