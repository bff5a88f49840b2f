#pragma once

#include <array>
#include <bit>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "http/protocol/call.h"

// Every option of every request, described once. URLs, JSON bodies, flags, presets and Python's keywords are read by
// this table, and /openapi.json, `--help` and docs/options.md are written from it.
namespace waymark::http {

// Whatever takes options, a bit for each.
enum Service : unsigned {
  kRoute = 1U << 0U,
  kTable = 1U << 1U,
  kNearest = 1U << 2U,
  kMatch = 1U << 3U,
  kTrip = 1U << 4U,
  kIsochrone = 1U << 5U,
  kExplore = 1U << 6U,
  kTile = 1U << 7U,
  kTraffic = 1U << 8U,
  kCompare = 1U << 9U,
  kDestination = 1U << 10U,  // A replanner or a flow field.
  kPreset = 1U << 11U,
  kZone = 1U << 12U,
};
using Services = unsigned;

// Those that are a part of the configuration, and no request.
inline constexpr Services kConfigured = kPreset | kZone;

// These two are in the order of the bits.
inline constexpr auto kServiceNames =
    std::to_array<std::string_view>({"route", "table", "nearest", "match", "trip", "isochrone", "explore", "tile",
                                     "traffic", "compare", "destination", "preset", "zone"});
using AnyCall =
    std::variant<Call<RouteRequest>*, Call<TableRequest>*, Call<NearestRequest>*, Call<MatchRequest>*,
                 Call<TripRequest>*, Call<IsochroneRequest>*, Call<ExploreRequest>*, Call<TileRequest>*,
                 Call<TrafficOptions>*, Call<CompareRequest>*, Call<DestinationRequest>*, Call<Preset>*, Call<Zone>*>;

constexpr Service service_at(std::size_t bit) { return static_cast<Service>(1U << bit); }
constexpr std::string_view name_of(Service service) { return kServiceNames.at(std::countr_zero(Services{service})); }
constexpr Service service_of(AnyCall call) { return service_at(call.index()); }

// The engine enforces it, as it must for callers in C++ too.
struct Range {
  std::optional<double> above{};
  std::optional<double> least{};
  std::optional<double> most{};
};

// What an option's value may be, for those who describe it.
struct Form {
  enum class Item {
    kWord,
    kFlag,
    kNumber,
    kWholeNumber,
    kBearing,
    kAreas,
    kFactors,
    kAreaFactors,
    kText,
    kTime,
    kAnything
  };
  enum class Shape { kSingle, kCommaList, kSemicolonList, kForEachPoint };

  Item item;
  Shape shape = Shape::kSingle;
  std::vector<std::string_view> words{};       // That an item may be, instead of a value of its kind.
  std::vector<std::string_view> shorthands{};  // Words that may stand for the whole of it.
  std::string_view unit{};
  Range range{};

  // Such as "`all`, or whole numbers separated by `;`", with `mark` for the backticks.
  std::string text(std::string_view mark) const;
};

struct OptionInfo {
  std::string_view name;
  std::string help;
  std::string_view usual{};    // The value that is as good as none, if there is one.
  std::string_view example{};  // For a URL; of one point's, if each has one. Needed unless its form lists all values.
  bool adds_up = false;        // Given again, it adds to what it was, and does not replace it.
  bool is_in_python = true;
  Services without_flag = 0;  // Those whose command does not offer it.
};

struct Option : OptionInfo {
  Services services;
  Form form;
  // Reads the value into the call of one of its services, or into that call's points. Throws as the value does.
  std::function<void(const Value&, AnyCall, std::span<Point>)> apply;
  std::string_view topic{};  // Its heading in the manual.

  bool serves(Service service) const { return (services & service) != 0; }
};

std::span<const Option> all_options();
// Null if the service has none of that name.
const Option* find_option(Service service, std::string_view name);
// As in OSRM, the body of a match may carry the keys of a route. They are read, and change nothing. A time is not
// among them, as it would seem to be obeyed.
const Option* find_idle_key(Service service, std::string_view name);

std::string_view name_of(Exclude kind);

}  // namespace waymark::http
