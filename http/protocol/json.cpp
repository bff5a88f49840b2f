#include "http/protocol/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "engine/base/utf8.h"

namespace waymark::http {
namespace {

// The eight decimal digits of `value`, one in each byte and the first lowest. Each step divides all parts at once.
std::uint64_t eight_digits(std::uint32_t value) {
  const std::uint64_t fours = value / 10'000 | std::uint64_t{value % 10'000} << 32U;
  const std::uint64_t hundreds = (fours * 10'486 >> 20U) & 0x7F'0000'007FU;
  const std::uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16U;
  const std::uint64_t tens = (pairs * 103 >> 10U) & 0x000F'000F'000F'000FU;
  return tens | (pairs - 10 * tens) << 8U;
}

constexpr std::uint64_t kAsciiZeros = 0x3030'3030'3030'3030U;

char* write_decimal(char* out, double value, int decimals) {
  if (!std::isfinite(value)) return std::ranges::copy(std::string_view("null"), out).out;
  const double scale = std::pow(10, decimals);
  const double rounded = std::abs(value) < 1e15 / scale ? std::round(value * scale) / scale + 0.0 : value;
  const bool is_plain = std::abs(rounded) < 1e15;
  return std::to_chars(out, out + kLongestNumber, rounded,
                       is_plain ? std::chars_format::fixed : std::chars_format::scientific)
      .ptr;
}

// Six decimals without trailing zeros, for a value within 1000.
char* write_degrees(char* out, double degrees) {
  const auto millionths = static_cast<std::uint32_t>(std::lround(std::abs(degrees) * 1e6));
  if (degrees < 0 && millionths > 0) *out++ = '-';
  out = std::to_chars(out, out + 3, millionths / 1'000'000).ptr;
  const std::uint64_t digits = eight_digits(millionths % 1'000'000) >> 16U;
  if (digits == 0) return out;
  const std::uint64_t text = (digits | kAsciiZeros) << 8U | std::uint64_t{'.'};
  std::memcpy(out, &text, sizeof text);
  return out + 1 + (8 - std::countl_zero(digits) / 8);
}

}  // namespace

// Tables print millions of these, so the usual case has no branch that depends on the digits.
char* write_tenths(char* out, double value) {
  const double scaled = value * 10 + 0.5;
  const bool is_usual = scaled >= 0.5 && scaled < 1e8;
  if (!is_usual) [[unlikely]]
    return write_decimal(out, value, 1);
  const std::uint64_t digits = eight_digits(static_cast<std::uint32_t>(scaled));
  const auto leading_zeros = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 48U)) / 8;
  const std::uint64_t text = (digits | kAsciiZeros) >> (8 * leading_zeros);
  std::memcpy(out, &text, sizeof text);
  out += 7 - leading_zeros;
  const auto tenth = static_cast<char>(digits >> 56U);
  out[0] = '.';
  out[1] = static_cast<char>('0' + tenth);
  return out + (tenth == 0 ? 0 : 2);
}

[[gnu::flatten]] char* write_tenths(char* out, std::span<const double> values) {
  for (const double value : values) {
    out = write_tenths(out, value);
    *out++ = ',';
  }
  return out;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  constexpr std::size_t kLongestEscape = 6;
  const std::string valid = valid_utf8(text);
  char* out = room(kLongestEscape * valid.size() + 2);
  *out++ = '"';
  for (const char letter : valid) {
    if (static_cast<unsigned char>(letter) < 0x20) {
      out = fmt::format_to(out, "\\u{:04x}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') *out++ = '\\';
    *out++ = letter;
  }
  *out++ = '"';
  return advance_to(out);
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
  char* const out = room(kLongestNumber);
  return advance_to(std::to_chars(out, out + kLongestNumber, value).ptr);
}

JsonWriter& JsonWriter::number(double value, int decimals) {
  return advance_to(write_decimal(room(kLongestNumber), value, decimals));
}

JsonWriter& JsonWriter::coordinate(Coordinate place) {
  char* out = room(2 * kLongestNumber);
  *out++ = '[';
  out = write_degrees(out, place.lon);
  *out++ = ',';
  out = write_degrees(out, place.lat);
  *out++ = ']';
  return advance_to(out);
}

std::string JsonWriter::take() {
  buffer_.resize(std::exchange(size_, 0));
  return std::exchange(buffer_, {});
}

}  // namespace waymark::http
