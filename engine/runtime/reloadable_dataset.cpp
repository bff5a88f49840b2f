#include "engine/runtime/reloadable_dataset.h"

#include <thread>
#include <utility>

#include "engine/runtime/passes.h"

namespace waymark {
namespace {

// Links are not followed, so the traffic stays when one is pointed at a newer dataset.
std::filesystem::path traffic_store_beside(const std::filesystem::path& dataset) {
  std::filesystem::path path = std::filesystem::absolute(dataset).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return path.concat(".traffic");
}

// Freeing gigabytes would hold up whichever request let go last. One that runs for long can bear that.
void retire(std::shared_ptr<Dataset> dataset) {  // NOLINT(performance-unnecessary-value-param): it is to end here.
  for (int i = 0; i < 100 && dataset.use_count() > 1; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

}  // namespace

ReloadableDataset::ReloadableDataset(const std::filesystem::path& path, const RouterOptions& options,
                                     const WallClock& clock)
    : options_(options), clock_(clock), current_(std::make_shared<Dataset>(path, options)) {
  path_ = std::filesystem::absolute(path);
  current_->load_traffic(
      options.traffic_store.empty() ? traffic_store_beside(path) : std::filesystem::absolute(options.traffic_store),
      options.save_traffic, clock);
}

Context ReloadableDataset::context(std::string_view name, const Vehicle& vehicle, const TimeWish& wish,
                                   bool can_be_guided, const Budget& budget, const Admission& admit) const {
  std::shared_ptr<Dataset> dataset = current();
  const auto resolve = [&] {
    ResolvedVehicle result = dataset->resolve(name, vehicle);
    result.can_be_guided = can_be_guided;
    return result;
  };
  ResolvedVehicle resolved = resolve();
  const auto now = [&] { return std::chrono::floor<std::chrono::seconds>(from_unix_ms(clock_())); };
  const auto time = [&] { return dataset->plan_time(resolved, wish, now()); };
  if (admit) {
    const Readiness readiness = dataset->readiness(resolved, time());
    const std::string profile = resolved.profile->info().name;

    // A request that waits must neither keep a replaced dataset in memory, nor miss the traffic since.
    const std::weak_ptr<Dataset> before = std::exchange(dataset, nullptr);
    admit(readiness, profile);
    dataset = current();
    if (before.lock() != dataset) resolved = resolve();
  }
  if (!Passes::are_needed(resolved)) return dataset->context(resolved, budget, time());
  auto passes = std::make_shared<const Passes>(std::move(dataset), std::move(resolved), wish, now());
  Context context = passes->context({}, budget);
  context.passes = std::move(passes);
  return context;
}

void ReloadableDataset::reload() {
  const std::lock_guard one_at_a_time(reloading_);
  auto other = std::make_shared<Dataset>(path_, options_);
  other->check();
  other->prepare_like(*current_);
  {
    const std::lock_guard no_new_updates(before_changing_traffic_);
    const std::lock_guard no_updates(changing_traffic_);
    other->take_traffic_from(*current_);
    const std::lock_guard lock(swapping_);
    current_.swap(other);
  }
  retire(std::move(other));
}

}  // namespace waymark
