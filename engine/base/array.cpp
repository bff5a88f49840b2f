#include "engine/base/array.h"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/mman.h>

#include <cstring>
#include <new>

#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kSmallestMapping = std::size_t{256} << 10;
constexpr std::size_t kSmallestHugeMapping = std::size_t{4} << 20;
constexpr std::align_val_t kCacheLine{64};

}  // namespace

void* allocate_pages(std::size_t bytes) {
  if (bytes < kSmallestMapping) return ::operator new(bytes, kCacheLine);
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  if (bytes >= kSmallestHugeMapping) madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

void free_pages(void* block, std::size_t bytes) noexcept {
  if (bytes < kSmallestMapping) {
    ::operator delete(block, kCacheLine);
  } else {
    munmap(block, bytes);
  }
}

void zero_fresh_pages(void* block, std::size_t bytes) noexcept {
  if (bytes > 0 && bytes < kSmallestMapping) std::memset(block, 0, bytes);
}

void return_free_memory() noexcept {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::uint32_t checked_count(std::size_t count, std::string_view what) {
  if (count >= UINT32_MAX) {
    throw Error(ErrorCode::kTooBig, fmt::format("the map needs {} {}, more than 32-bit ids can name", count, what));
  }
  return static_cast<std::uint32_t>(count);
}

}  // namespace waymark
