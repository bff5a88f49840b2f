#include "engine/base/csv_blocks.h"

#include "engine/base/csv.h"

namespace waymark {

void CsvBlocks::feed(std::string_view bytes) {
  constexpr std::size_t kBlockBytes = std::size_t{1} << 20U;
  constexpr std::size_t kLongestRowBytes = 8 * kBlockBytes;
  unread_.append(bytes);
  if (unread_.size() < kBlockBytes) return;
  const std::size_t end = end_of_last_row();
  if (end == 0 && unread_.size() > kLongestRowBytes)
    throw CsvReader::error_at(lines_before_ + 1, "a row does not end, or a quote is not closed");
  if (end == 0) return;
  // Each block begins as the file does, so that it is decoded alike.
  const std::string mark =
      unread_.substr(0, unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF") ? 2 : 0);
  lines_before_ = read_block_(std::string_view(unread_).substr(0, end), lines_before_);
  unread_.replace(0, end, mark);
}

std::size_t CsvBlocks::end_of_last_row() const {
  using namespace std::string_view_literals;
  const std::size_t width = std::string_view(unread_).substr(0, 64).find('\0') != std::string_view::npos ? 2 : 1;
  const bool is_big_endian = width == 2 && (unread_[0] == '\0' || unread_[0] == '\xFE');
  std::size_t end = 0;
  bool is_quoted = false;
  char before = '\n';
  for (std::size_t i = 0; i + width <= unread_.size(); i += width) {
    const bool is_ascii = width == 1 || unread_[is_big_endian ? i : i + 1] == '\0';
    const char letter = is_ascii ? unread_[is_big_endian ? i + 1 : i] : '?';
    if (!is_quoted && (before == '\n' || (before == '\r' && letter != '\n'))) end = i;
    // A quote within a cell, such as that of inches or seconds, opens nothing.
    if (letter == '"') is_quoted = !is_quoted && "\",;\t\r\n "sv.find(before) != std::string_view::npos;
    before = letter;
  }
  return end;
}

}  // namespace waymark
