#include "engine/base/workers.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <future>

namespace waymark {

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Workers::Workers(unsigned threads) {
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  arena_ = std::make_unique<Arena>(static_cast<int>(threads == 0 ? cores : std::min(threads, cores)));
}

Workers::~Workers() = default;

void Workers::for_blocks(std::size_t count, std::size_t block_size,
                         const std::function<void(std::size_t, std::size_t)>& work) const {
  const std::size_t blocks = (count + block_size - 1) / block_size;
  const auto run = [&](std::size_t block) { work(block * block_size, std::min(count, (block + 1) * block_size)); };
  if (blocks <= 1 || arena_->max_concurrency() == 1) {
    for (std::size_t block = 0; block < blocks; ++block) run(block);
    return;
  }
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see how the packaged TBB synchronizes, and would take every block for a race.
  auto odd_blocks = std::async(std::launch::async, [&] {
    for (std::size_t block = 1; block < blocks; block += 2) run(block);
  });
  for (std::size_t block = 0; block < blocks; block += 2) run(block);
  odd_blocks.get();
#else
  arena_->execute([&] {
    // Isolated, so that a small request never waits behind another caller's blocks.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, blocks, run, tbb::simple_partitioner()); });
  });
#endif
}

void Workers::both(const std::function<void()>& first, const std::function<void()>& second) const {
  for_blocks(2, 1, [&](std::size_t task, std::size_t /*end*/) { task == 0 ? first() : second(); });
}

}  // namespace waymark
