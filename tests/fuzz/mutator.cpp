#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <string_view>

namespace waymark::fuzz {
namespace {

constexpr std::string_view kPunctuation = " \t\r\n,;:|=&?/()[]{}\"";

// clang-format off
constexpr auto kEdgeValues = std::to_array<std::string_view>({
    "0", "-0", "-1", "0.0000001", "181", "1e308", "1e999", "nan", "inf", "2147483647", "2147483648", "4294967296",
    "9223372036854775807", "-9223372036854775808", "18446744073709551615", "ffffffffffffffff",
    "true", "null", "[]", "{}", "\"\"", "%00", "\xC3", "\xC2\xA0", "\xF4\x90\x80\x80"});
// clang-format on

// Drops, repeats or replaces a word or number. Changing bytes at random seldom does that and leaves the rest
// well-formed.
void mutate_field(std::string& text, std::minstd_rand& random) {
  const std::size_t inside = random() % text.size();
  const std::size_t start = text.find_last_of(kPunctuation, inside) + 1;
  const std::size_t length = std::min(text.find_first_of(kPunctuation, start), text.size()) - start;
  const std::size_t mark = start > 0 ? start - 1 : 0;
  switch (random() % 4) {
    case 0:
      text.erase(mark, length + 1);
      break;
    case 1:
      text.insert(mark, text.substr(mark, length + 1));
      break;
    default:
      text.replace(start, length, kEdgeValues.at(random() % kEdgeValues.size()));
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity, unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 3 != 0) return LLVMFuzzerMutate(data, size, capacity);
  std::string text(data, size);
  mutate_field(text, random);
  return text.empty() ? size : text.copy(data, capacity);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace waymark::fuzz
