#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "waymark/point.h"

namespace waymark::http {

// Enough room for any one number.
inline constexpr std::size_t kLongestNumber = 32;

// Writes `value` rounded to a tenth, without a trailing `.0`, or `null` if it is infinite. Returns the text's end.
char* write_tenths(char* out, double value);

// The same for each, with a comma after it.
char* write_tenths(char* out, std::span<const double> values);

// The whole number of tenths that it writes.
inline double to_tenths(double value) { return std::floor(value * 10 + 0.5); }

// Appends JSON straight to a buffer. Building a tree of values first would cost more than the search.
class JsonWriter {
 public:
  // Punctuation and keys, as they are.
  JsonWriter& raw(std::string_view text) {
    text.copy(room(text.size()), text.size());
    size_ += text.size();
    return *this;
  }

  // In quotes. Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& string(std::string_view text);

  JsonWriter& integer(std::int64_t value);
  JsonWriter& count(std::uint64_t value) { return integer(static_cast<std::int64_t>(value)); }
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& tenths(double value) { return advance_to(write_tenths(room(kLongestNumber), value)); }
  JsonWriter& number(double value, int decimals);
  JsonWriter& coordinate(Coordinate place);

  // `[a,b,...]`, where `write(item)` writes each.
  template <class Items, class Write>
  JsonWriter& array(const Items& items, const Write& write) {
    const char* separator = "";
    raw("[");
    for (const auto& item : items) {
      raw(separator);
      write(item);
      separator = ",";
    }
    return raw("]");
  }

  // For writing in bulk: a place for up to `bytes`, of which `advance_to` then keeps what was used.
  char* room(std::size_t bytes) {
    if (size_ + bytes > buffer_.size()) buffer_.resize(2 * size_ + bytes + kFirstSize);
    return buffer_.data() + size_;
  }

  JsonWriter& advance_to(const char* end) {
    size_ = static_cast<std::size_t>(end - buffer_.data());
    return *this;
  }

  // Hands over the text and starts afresh.
  std::string take();

 private:
  static constexpr std::size_t kFirstSize = 512;

  std::string buffer_;
  std::size_t size_ = 0;
};

}  // namespace waymark::http
