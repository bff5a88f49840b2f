#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "engine/base/utf8.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*run)(std::string_view);
};

// Each has its seeds in a folder of the same name.
constexpr auto kTargets = std::to_array<Target>({{"dimacs", fuzz_dimacs},
                                                 {"framing", fuzz_framing},
                                                 {"json", fuzz_json},
                                                 {"pairs", fuzz_pairs},
                                                 {"patch", fuzz_patch},
                                                 {"polyline", fuzz_polyline},
                                                 {"logs", fuzz_logs},
                                                 {"speeds", fuzz_speeds},
                                                 {"stops", fuzz_stops},
                                                 {"tags", fuzz_tags},
                                                 {"traffic", fuzz_traffic},
                                                 {"events", fuzz_events},
                                                 {"schedule", fuzz_schedule},
                                                 {"url", fuzz_url}});

const Target* chosen_target = nullptr;

}  // namespace

void require(bool holds, std::source_location where) {
  if (holds) return;
  fmt::print(stderr, "{}:{}: this property does not hold\n", where.file_name(), where.line());
  std::abort();
}

void require_readable(std::string_view message) {
  constexpr std::size_t kLongestMessage = 700;
  const bool is_readable = !message.empty() && message.size() <= kLongestMessage && printable(message) == message;
  if (!is_readable) fmt::print(stderr, "The message: {}\n", message);
  require(is_readable);
}

std::filesystem::path file_holding(std::string_view bytes) {
  static const int descriptor = memfd_create("stops", 0);
  require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return fmt::format("/proc/self/fd/{}", descriptor);
}

void require_error(const Error& error, ErrorCode code) {
  require(error.code() == code);
  require_readable(error.what());
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("WAYMARK_FUZZ_TARGET");
  chosen_target = std::ranges::find(kTargets, name != nullptr ? name : "", &Target::name);
  if (chosen_target == kTargets.end()) {
    fmt::print(stderr, "Set WAYMARK_FUZZ_TARGET to the name of a folder in tests/fuzz/seeds.\n");
    std::exit(2);
  }
  // libFuzzer's own limit is on the wall clock. This makes `ulimit -S -t` end a run in good order.
  std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen_target->run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace waymark::fuzz
