#include "engine/base/utf8.h"

#include <unicode/utf8.h>

namespace waymark {

std::string valid_utf8(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t start = position;
    UChar32 character = 0;
    U8_NEXT(text, position, text.size(), character);
    if (character >= 0) continue;
    result.append(text.substr(copied, start - copied)).append("\uFFFD");
    copied = position = start + 1;
  }
  return result.append(text.substr(copied));
}

std::string printable(std::string_view text) {
  std::string result = valid_utf8(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    if (byte < 0x20 || byte == 0x7F) result[i] = ' ';
    if (byte == 0xC2 && static_cast<unsigned char>(result[i + 1]) < 0xA0) result.replace(i, 2, " ");
    // XML forbids these two, even as references.
    if (byte == 0xEF && (result.compare(i, 3, "\uFFFE") == 0 || result.compare(i, 3, "\uFFFF") == 0))
      result.replace(i, 3, "\uFFFD");
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  return '"' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace waymark
