#include <fmt/format.h>
#include <gmock/gmock.h>

#include <atomic>
#include <future>
#include <random>

#include "engine/runtime/reloadable_dataset.h"
#include "engine/services/route_service.h"
#include "tests/support/sketch.h"

// Random events, feeds, reloads, restarts and steps of the clock, beside a model that keeps them in two maps.
namespace waymark::test {
namespace {

constexpr int kPieces = 6;  // Of one straight road, 200 m each, at 36 km/h.
constexpr UnixMs kHourMs = 3'600'000;
constexpr UnixMs kFirstMidnight = 1'893'456'000'000;  // In UTC.

class LiveModel {
 public:
  explicit LiveModel(unsigned seed) : random_(seed) {
    rebuild();
    restart();
  }

  void take_step() {
    constexpr std::array kSteps = {&LiveModel::put_event, &LiveModel::put_event,  &LiveModel::remove_event,
                                   &LiveModel::send_feed, &LiveModel::step_clock, &LiveModel::step_clock,
                                   &LiveModel::reload,    &LiveModel::restart};
    (this->*kSteps.at(below(kSteps.size())))();
    dataset_->current()->catch_up();
    std::vector<double> seen;
    for (int piece = 0; piece < kPieces; ++piece) {
      for (const auto& [forward, height_m] : {std::pair(true, 2.0), {false, 2.0}, {true, 3.5}}) {
        seen.push_back(measured_kmh(piece, forward, height_m));
        EXPECT_NEAR(seen.back(), expected_kmh(piece, forward, height_m), 0.1)
            << piece << ' ' << forward << ' ' << height_m;
      }
    }
    const std::uint64_t version = dataset_->current()->traffic("").version;
    EXPECT_GE(version, version_ + (seen != seen_ && !seen_.empty() ? 1 : 0));
    std::tie(version_, seen_) = std::pair(version, seen);
  }

 private:
  struct Planned {
    int first;
    int last;
    bool forward_only;
    double kmh;  // Infinite for a limit.
    UnixMs starts;
    UnixMs ends;
    int first_hour;  // Of the six that its schedule has each day, or -1.
  };

  struct Row {
    double kmh;
    UnixMs expires;
  };

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  UnixMs some_time() { return now_ + (below(40) - 10) * kHourMs; }

  // The ways are cut at other nodes each time.
  void rebuild() {
    const std::string nodes = "abcdefg";
    const std::size_t cut = 1 + below(kPieces - 1);
    const Sketch sketch = {.picture = "a---b---c---d---e---f---g",
                           .ways = {{nodes.substr(0, cut + 1), "maxspeed=45"}, {nodes.substr(cut), "maxspeed=45"}},
                           .origin = {0, 0}};
    cut_ = static_cast<int>(cut);
    build_in(scratch_, {scratch_.write("map.osm", sketch.xml())}, {.landmarks = 0, .timezone = "Asia/Tokyo"});
  }

  void reload() {
    rebuild();
    dataset_->reload();
  }

  void restart() {
    dataset_.reset();
    dataset_.emplace(scratch_ / "dataset", RouterOptions{.threads = 1}, [this] { return now_.load(); });
    // To a new process, a row that the clock has been set back to before its end has not ended.
    if (latest_expired_ > now_) replace_rows();
  }

  void step_clock() {
    now_ += (below(12) - 3) * kHourMs;
    drop_expired();
  }

  void drop_expired() {
    std::erase_if(rows_, [&](const auto& row) {
      if (row.second.expires <= now_) latest_expired_ = std::max(latest_expired_, row.second.expires);
      return row.second.expires <= now_;
    });
  }

  void replace_rows() {
    rows_.clear();
    latest_expired_ = 0;
    dataset_->update(TrafficUpdate());
  }

  void send_feed() {
    if (below(3) == 0) replace_rows();
    TrafficUpdate update = {.mode = TrafficMode::kMerge};
    for (int count = below(4); count > 0; --count) {
      const int piece = below(kPieces);
      const Row row = rows_[piece] = {std::array{0.0, 9.0, 72.0}.at(below(3)), some_time()};
      update.speeds.push_back({NodePair{'a' + piece, 'b' + piece}, row.kmh, from_unix_ms(row.expires)});
    }
    dataset_->update(update);
    drop_expired();
  }

  void put_event() {
    const int first = below(kPieces);
    Planned planned = {first,
                       first + below(kPieces - first),
                       below(3) == 0,
                       std::array<double, 4>{0, 18, 54, INFINITY}.at(below(4)),
                       below(2) == 0 ? some_time() : 0,
                       0,
                       below(3) == 0 ? below(24) : -1};
    planned.ends = std::max(planned.starts + kHourMs, some_time());
    const std::string id = std::to_string(below(5));
    Event event = {.id = id,
                   .both_directions = !planned.forward_only,
                   .starts = from_unix_ms(planned.starts),
                   .ends = from_unix_ms(planned.ends)};
    if (below(3) == 0 && !events_.contains(id)) {
      std::tie(planned.first, planned.last) = std::pair(0, cut_ - 1);
      event.ways = {1};
    } else {
      for (int node = planned.first; node <= planned.last + 1; ++node) event.nodes.push_back('a' + node);
    }
    (std::isinf(planned.kmh) ? event.limits.height_m : event.speed_kmh) = std::isinf(planned.kmh) ? 3.2 : planned.kmh;
    if (planned.first_hour >= 0)
      event.schedule = fmt::format("{:02}:00-{:02}:00", planned.first_hour, (planned.first_hour + 6) % 24);
    dataset_->update(EventUpdate{.events = {event}});
    events_[id] = planned;
  }

  void remove_event() {
    const std::string id = std::to_string(below(5));
    EXPECT_EQ(dataset_->update(EventUpdate{.remove = {id}}).removed, events_.erase(id));
  }

  double expected_kmh(int piece, bool forward, double height_m) const {
    double kmh = forward && rows_.contains(piece) ? rows_.at(piece).kmh : 36;
    const auto hour_in_tokyo = static_cast<int>((now_ / kHourMs + 9) % 24);
    for (const auto& [id, event] : events_) {
      const bool is_due = event.starts <= now_ && now_ < event.ends &&
                          (event.first_hour < 0 || (hour_in_tokyo + 24 - event.first_hour) % 24 < 6);
      if (is_due && event.first <= piece && piece <= event.last && (forward || !event.forward_only))
        kmh = std::min(kmh, std::isinf(event.kmh) && height_m > 3.2 ? 0 : event.kmh);
    }
    return kmh;
  }

  // Over the middle half of the piece.
  double measured_kmh(int piece, bool forward, double height_m) const {
    RouteRequest request = {.vehicle = {.height_m = height_m}, .snapping = Snapping::kAny};
    for (const double metres : {forward ? 50 : 150, forward ? 150 : 50})
      request.points.emplace_back(Coordinate{(200 * piece + metres) / kMetresPerDegree, 0}).radius_m = 1;
    try {
      const std::optional<Route> route = find_route(dataset_->context_of(request), request);
      return route ? route->distance_m / route->duration_s * 3.6 : 0;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::kNoSegment);
      return 0;
    }
  }

  std::mt19937 random_;
  Scratch scratch_;
  std::atomic<UnixMs> now_ = kFirstMidnight;
  std::optional<ReloadableDataset> dataset_;
  int cut_ = 0;
  std::map<std::string, Planned> events_;
  std::map<int, Row> rows_;
  UnixMs latest_expired_ = 0;
  std::uint64_t version_ = 0;
  std::vector<double> seen_;
};

// The first update stands still where it reads the clock, in the midst of its work.
TEST(LiveData, UpdatesThatOverlapNeitherWaitForEachOtherNorGetLost) {
  const Scratch scratch;
  build_in(scratch, {sample_map()}, {.profiles = {"car", "truck"}, .landmarks = 0});
  for (const std::string other : {"truck", "car"}) {
    std::function<void()> meanwhile;
    ReloadableDataset dataset(scratch / "dataset", {.traffic_store = scratch / other}, [&] {
      if (meanwhile) std::async(std::launch::async, std::exchange(meanwhile, nullptr)).get();
      return kFirstMidnight;
    });
    const auto close = [&](const std::string& profile, std::int64_t way) {
      return dataset.update(TrafficUpdate{{profile}, {{Way{way}, 0}}, TrafficMode::kMerge}).version;
    };
    meanwhile = [&] { EXPECT_EQ(close(other, 1), 1); };
    EXPECT_EQ(close("car", 2), 2);
    dataset.reload();
    const auto rows_of = [&](const char* profile) { return dataset.current()->feed(profile)->rows.size(); };
    EXPECT_EQ(std::pair(rows_of("car"), rows_of("truck")), other == "car" ? std::pair(4UL, 0UL) : std::pair(2UL, 2UL));
  }
}

TEST(LiveData, AgreesWithAModelThroughAllThatCanHappen) {
  for (unsigned seed = 0; seed < 4; seed += kSeedStep) {
    LiveModel model(seed);
    for (int step = 0; step < 100 && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      model.take_step();
    }
  }
}

}  // namespace
}  // namespace waymark::test
