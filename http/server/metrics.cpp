#include "http/server/metrics.h"

#include "engine/services/front_ends.h"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>

namespace waymark::http {
namespace {

using prometheus::MetricType;
using Bounds = prometheus::Histogram::BucketBoundaries;

const Bounds kSeconds = {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
                         0.05,   0.1,     0.25,   0.5,   1,      2.5,   10,   60};
const Bounds kVertices = {10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 1e6, 1e7, 1e8};

// Values that are read when Prometheus asks.
class Snapshot {
 public:
  explicit Snapshot(std::vector<prometheus::MetricFamily> families) : families_(std::move(families)) {}

  // A name that ends in `_total` is a counter's.
  void add(const std::string& name, const std::string& help, auto value,
           std::vector<prometheus::ClientMetric::Label> labels = {}) {
    auto family = std::ranges::find(families_, name, &prometheus::MetricFamily::name);
    if (family == families_.end())
      family =
          families_.insert(family, {name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge});
    family->metric.push_back({std::move(labels), {static_cast<double>(value)}, {static_cast<double>(value)}});
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

double unix_seconds(std::chrono::system_clock::time_point time = std::chrono::system_clock::now()) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

std::size_t resident_bytes() {
  std::size_t all_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void add_data(Snapshot& snapshot, const Router& router) {
  const DatasetInfo dataset = router.info();
  snapshot.add(
      "waymark_info", "The release, and the dataset in force.", 1,
      {{"version", std::string(version())}, {"dataset_version", dataset.version}, {"built_at", dataset.built_at}});
  snapshot.add("waymark_traffic_version", "Rises with every update and expiry.", router.traffic().version);
  for (const ProfileInfo& profile : dataset.profiles) {
    const TrafficInfo traffic = router.traffic(profile.name);
    for (const auto& [kind, rows] : {std::pair("speed", traffic.speeds), std::pair("closure", traffic.closures),
                                     std::pair("unmatched", traffic.unmatched)})
      snapshot.add("waymark_traffic_rows", "Live speeds in force.", rows, {{"profile", profile.name}, {"kind", kind}});
    if (traffic.updated) {
      snapshot.add("waymark_traffic_age_seconds", "Since the last update.",
                   unix_seconds() - unix_seconds(*traffic.updated), {{"profile", profile.name}});
    }
  }
}

void add_events(Snapshot& snapshot, const Router& router) {
  const EventSummary events = summarize_events(router);
  for (std::size_t state = 0; state < events.by_state.size(); ++state)
    snapshot.add("waymark_events", "Road events.", events.by_state.at(state),
                 {{"state", std::string(to_string(static_cast<EventState>(state)))}});
  snapshot.add("waymark_events_misfit", "Planned or active events that do not fit the map.", events.misfits.size());
}

void add_route_cache(Snapshot& snapshot, const RouteCache::Figures& cache) {
  snapshot.add("waymark_route_cache_hits_total", "Routes answered from the cache.", cache.hits);
  snapshot.add("waymark_route_cache_misses_total", "Routes not found there.", cache.misses);
  snapshot.add("waymark_route_cache_hit_ratio", "The share of hits since the start.",
               static_cast<double>(cache.hits) / std::max(1.0, static_cast<double>(cache.hits + cache.misses)));
  snapshot.add("waymark_route_cache_bytes", "Memory that the cache holds.", cache.bytes);
}

}  // namespace

struct Metrics::Impl {
  // Null where there is no search.
  struct Series {
    prometheus::Counter* requests;
    prometheus::Histogram* seconds;
    prometheus::Histogram* settled = nullptr;
    prometheus::Histogram* peak_queue = nullptr;
  };

  prometheus::Family<prometheus::Histogram>& histogram(const std::string& name, const std::string& help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
  }

  prometheus::Family<prometheus::Counter>& counter(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }

  // The library's own look-up builds a map of strings each time.
  Series series_for(const Record& record) {
    std::string_view algorithm = record.is_cached ? "cache" : "none";
    if (record.search) algorithm = to_string(record.search->algorithm);
    const std::tuple key(record.service, algorithm, record.status);
    const std::lock_guard lock(mutex);
    if (const auto found = known.find(key); found != known.end()) return found->second;
    const prometheus::Labels labels = {{"service", std::string(record.service)}, {"algorithm", std::string(algorithm)}};
    prometheus::Labels with_status = labels;
    with_status["status"] = std::to_string(record.status);
    Series series = {&requests.Add(with_status), &seconds.Add(labels, kSeconds)};
    if (record.search) {
      series.settled = &settled.Add(labels, kVertices);
      series.peak_queue = &peak_queue.Add(labels, kVertices);
    }
    return known[key] = series;
  }

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests = counter("waymark_requests_total", "Requests answered.");
  prometheus::Family<prometheus::Histogram>& seconds =
      histogram("waymark_request_duration_seconds", "From a whole request to the end of its reply.");
  prometheus::Family<prometheus::Histogram>& settled =
      histogram("waymark_settled_vertices", "Vertices that a request's searches settled.");
  prometheus::Family<prometheus::Histogram>& peak_queue =
      histogram("waymark_peak_queue_size", "The longest queue of a request's searches.");
  prometheus::Family<prometheus::Counter>& reloads =
      counter("waymark_reloads_total", "Attempts to load the dataset again.");
  prometheus::Counter& good_reloads = reloads.Add({{"result", "ok"}});
  prometheus::Counter& refused_reloads = reloads.Add({{"result", "refused"}});
  double start_time = unix_seconds();
  std::mutex mutex;
  std::map<std::tuple<std::string_view, std::string_view, int>, Series> known;
};

Metrics::Metrics() : impl_(std::make_unique<Impl>()) {}

Metrics::~Metrics() = default;

void Metrics::count_request(const Record& record, double seconds) {
  const Impl::Series series = impl_->series_for(record);
  series.requests->Increment();
  series.seconds->Observe(seconds);
  if (!record.search) return;
  series.settled->Observe(static_cast<double>(record.search->settled));
  series.peak_queue->Observe(static_cast<double>(record.search->peak_queue));
}

void Metrics::count_reload(bool has_succeeded) {
  (has_succeeded ? impl_->good_reloads : impl_->refused_reloads).Increment();
}

std::string Metrics::text(const Router& router, const Readings& readings) const {
  Snapshot snapshot(impl_->registry.Collect());
  add_data(snapshot, router);
  add_events(snapshot, router);
  add_route_cache(snapshot, readings.route_cache);
  snapshot.add("waymark_connections", "Open connections.", readings.connections);
  for (const auto& [queue, waiting] : {std::pair("new_vehicle", readings.waiting_for_vehicles),
                                       std::pair("long_work", readings.waiting_for_long_work)})
    snapshot.add("waymark_queued_requests", "Long requests that wait for their turn.", waiting, {{"lane", queue}});
  snapshot.add("waymark_dropped_log_lines_total", "Lost to a slow reader of the log.", readings.dropped_log_lines);
  snapshot.add("process_resident_memory_bytes", "Resident memory.", resident_bytes());
  snapshot.add("process_cpu_seconds_total", "Processor time.", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  snapshot.add("process_start_time_seconds", "When the server began to serve.", impl_->start_time);
  return snapshot.text();
}

}  // namespace waymark::http
