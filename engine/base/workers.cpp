#include "engine/base/workers.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <mutex>

namespace waymark {

namespace {

thread_local const void* arena_of_this_thread = nullptr;

}  // namespace

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;

  void run(std::size_t first, std::size_t last, const std::function<void(std::size_t)>& work);

  std::mutex guest;  // Held by the one outside caller. TBB would make a second wait for a free place.
};

void Workers::Arena::run(std::size_t first, std::size_t last, const std::function<void(std::size_t)>& work) {
  const auto run_inside = [&](std::size_t block) {
    const auto leave = [outer = arena_of_this_thread](Arena* /*arena*/) { arena_of_this_thread = outer; };
    const std::unique_ptr<Arena, decltype(leave)> visit(this, leave);
    arena_of_this_thread = this;
    work(block);
  };
#ifdef WAYMARK_UNDER_TSAN
  // ThreadSanitizer cannot see how the packaged TBB synchronizes, and would take every block for a race.
  auto other_blocks = std::async(std::launch::async, [&] {
    for (std::size_t block = first + 1; block < last; block += 2) run_inside(block);
  });
  for (std::size_t block = first; block < last; block += 2) run_inside(block);
  other_blocks.get();
#else
  // Isolated, so that a block that holds a lock never takes up another that needs it.
  execute([&] {
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(first, last, run_inside, tbb::simple_partitioner()); });
  });
#endif
}

Workers::Workers(unsigned threads) {
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  arena_ = std::make_unique<Arena>(static_cast<int>(threads == 0 ? cores : std::min(threads, cores)));
}

Workers::~Workers() = default;

void Workers::for_blocks(std::size_t count, std::size_t block_size,
                         const std::function<void(std::size_t, std::size_t)>& work) const {
  const std::size_t blocks = (count + block_size - 1) / block_size;
  const auto run = [&](std::size_t block) { work(block * block_size, std::min(count, (block + 1) * block_size)); };
  for (std::size_t block = 0; block < blocks; run(block++)) {
    if (block + 1 == blocks || arena_->max_concurrency() == 1) continue;
    std::unique_lock guest(arena_->guest, std::defer_lock);
    if (arena_of_this_thread == arena_.get() || guest.try_lock()) return arena_->run(block, blocks, run);
  }
}

void Workers::both(const std::function<void()>& first, const std::function<void()>& second) const {
  for_blocks(2, 1, [&](std::size_t task, std::size_t /*end*/) { task == 0 ? first() : second(); });
}

}  // namespace waymark
