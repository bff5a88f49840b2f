#include "engine/base/utf8.h"

namespace waymark {
namespace {

// The length of the character that `text` starts with, or 0 if it is invalid (Unicode, table 3-7).
std::size_t character_length(std::string_view text) {
  const auto byte_within = [&](std::size_t position, unsigned low, unsigned high) {
    return position < text.size() && static_cast<unsigned char>(text[position]) >= low &&
           static_cast<unsigned char>(text[position]) <= high;
  };
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return 1;
  const unsigned low = first == 0xE0 ? 0xA0 : 0x80;
  const unsigned high = first == 0xED ? 0x9F : 0xBF;
  if (!byte_within(0, 0xC2, 0xF4) || !byte_within(1, first == 0xF0 ? 0x90 : low, first == 0xF4 ? 0x8F : high)) return 0;
  if (first < 0xE0) return 2;
  if (!byte_within(2, 0x80, 0xBF)) return 0;
  if (first < 0xF0) return 3;
  return byte_within(3, 0x80, 0xBF) ? 4 : 0;
}

}  // namespace

std::string valid_utf8(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t position = 0; position < text.size();) {
    if (const std::size_t length = character_length(text.substr(position)); length > 0) {
      position += length;
    } else {
      result.append(text.substr(copied, position - copied)).append("\xEF\xBF\xBD");
      copied = ++position;
    }
  }
  return result.append(text.substr(copied));
}

std::string printable(std::string_view text) {
  std::string result = valid_utf8(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    if (byte < 0x20 || byte == 0x7F) result[i] = ' ';
    if (byte == 0xC2 && static_cast<unsigned char>(result[i + 1]) < 0xA0) result.replace(i, 2, " ");
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  return '"' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace waymark
