#include "engine/base/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "engine/base/encoding.h"
#include "engine/base/utf8.h"

namespace waymark {
namespace {

constexpr std::string_view kSeparators = ",;\t";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  // Files that were joined have one in the middle.
constexpr std::size_t kMostColumns = 16'384;

std::string_view trim_cell(std::string_view cell) {
  for (std::size_t before = 0; std::exchange(before, cell.size()) != cell.size();) {
    for (const std::string_view blank :
         {std::string_view(" "), std::string_view("\t"), kNoBreakSpace, kByteOrderMark}) {
      if (cell.starts_with(blank)) cell.remove_prefix(blank.size());
      if (cell.ends_with(blank)) cell.remove_suffix(blank.size());
    }
  }
  return cell;
}

}  // namespace

CsvReader::CsvReader(std::string_view bytes, CsvDialect dialect)
    : separator_(dialect.separator), has_comments_(dialect.has_comments), next_line_(dialect.lines_before + 1) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw error_at(1, "this is a workbook or an archive; save it as CSV");
  std::optional<std::string> text = decode_text(bytes, dialect.encoding);
  if (!text)
    throw error_at(1, fmt::format("this is not text in {}", dialect.encoding.empty() ? "UTF-8, UTF-16 or Windows-1252"
                                                                                     : quote(dialect.encoding)));
  text_ = std::move(*text);
  if (text_.ends_with('\x1A')) text_.pop_back();  // How DOS ends a file.
  choose_separator();
}

// Excel's `sep=;` decides. Else it is the one that most of the first lines have, and of equals the one met first.
void CsvReader::choose_separator() {
  if (text_.size() > 4 && text_.starts_with("sep=") && text_[4] != '\n' && text_[4] != '\r') {
    separator_ = text_[4];
    if (separator_ == '"' || static_cast<unsigned char>(separator_) >= 0x80)
      throw error_at(1, "sep= takes an ASCII character other than a quote");
    position_ = 5;
    return;
  }
  if (separator_ != 0) return;
  constexpr std::size_t kSampleBytes = 8192;
  std::array<std::size_t, kSeparators.size()> lines_with{};
  std::array<std::size_t, kSeparators.size()> lines_led{};
  std::array<bool, kSeparators.size()> in_line{};
  bool is_quoted = false;
  bool is_comment = false;
  char before = '\n';
  for (const char letter : std::string_view(text_).substr(0, kSampleBytes)) {
    if (const char last = std::exchange(before, letter); !is_quoted && (last == '\n' || last == '\r')) {
      in_line = {};
      is_comment = letter == '#';
    }
    if (letter == '"' && !is_comment) is_quoted = !is_quoted;
    const std::size_t kind = kSeparators.find(letter);
    if (is_quoted || is_comment || kind == std::string_view::npos || in_line[kind]) continue;
    lines_led[kind] += std::ranges::count(in_line, true) == 0 ? 1 : 0;
    ++lines_with[kind];
    in_line[kind] = true;
  }
  separator_ = *std::ranges::max_element(kSeparators, {}, [&](char separator) {
    return std::pair(lines_with[kSeparators.find(separator)], lines_led[kSeparators.find(separator)]);
  });
}

bool CsvReader::next_row() {
  cells_.clear();
  while (cells_.empty() && position_ < text_.size()) {
    line_ = next_line_;
    spans_lines_ = false;
    if (has_comments_ && text_.compare(position_, 2, "# ") == 0 &&
        text_.compare(position_, 3, std::string("# ") + separator_) != 0) {
      position_ = std::min(text_.find_first_of("\r\n", position_), text_.size());
      end_line();
      continue;
    }
    for (cells_.push_back(read_cell()); !end_line(); cells_.push_back(read_cell())) {
      if (cells_.size() >= kMostColumns) throw error(fmt::format("it has more than {} columns", kMostColumns));
      ++position_;
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
  }
  return !cells_.empty();
}

bool CsvReader::end_line() {
  if (position_ == text_.size()) return true;
  if (text_[position_] == separator_) return false;
  position_ += text_.compare(position_, 2, "\r\n") == 0 ? 2 : 1;
  ++next_line_;
  return true;
}

std::string_view CsvReader::read_cell() {
  while (position_ < text_.size() && text_[position_] == ' ') ++position_;
  const std::size_t start = position_;
  std::size_t end = start;
  bool is_quoted = position_ < text_.size() && text_[position_] == '"';
  for (position_ += is_quoted ? 1 : 0; position_ < text_.size(); ++position_) {
    const char letter = text_[position_];
    const char next = position_ + 1 < text_.size() ? text_[position_ + 1] : '\0';
    if (!is_quoted && (letter == separator_ || letter == '\n' || letter == '\r')) break;
    if (letter == '\n' || (letter == '\r' && next != '\n')) {
      ++next_line_;
      spans_lines_ = true;
    }
    if (is_quoted && letter == '"') {
      is_quoted = next == '"';
      if (!is_quoted) continue;
      ++position_;
    }
    text_[end++] = letter;
  }
  if (is_quoted) throw error("a quote is not closed");
  return trim_cell(std::string_view(text_).substr(start, end - start));
}

Error CsvReader::error(std::string_view cause) const { return error_at(line_, with_encoding_hint(cause)); }

Error CsvReader::error_at(std::size_t line, std::string_view cause) {
  return {ErrorCode::kInvalidValue, fmt::format("line {}: {}", line, cause)};
}

std::optional<std::string> without_line_quotes(std::string_view bytes, std::string_view encoding) {
  if (bytes.find('"') == std::string_view::npos) return std::nullopt;
  std::string text;
  std::size_t line = 1;
  const CsvDialect dialect = {.separator = '\t', .has_comments = false, .encoding = encoding};
  for (CsvReader csv(bytes, dialect); csv.next_row(); line = csv.line()) {
    if (csv.cells().size() > 1 || csv.cell(0).find_first_of("\r\n") != std::string_view::npos) return std::nullopt;
    text.append(csv.line() - line, '\n').append(csv.cell(0));
  }
  return text;
}

std::string with_encoding_hint(std::string_view cause) {
  constexpr std::string_view kHint = "; retype the stray character, or name the encoding (--encoding, or a charset)";
  return std::string(cause).append(is_garbled(cause) ? kHint : "");
}

std::optional<double> parse_decimal(std::string_view cell) {
  constexpr std::string_view kMinusSign = "\xE2\x88\x92";
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  if (text.starts_with(kMinusSign)) text.replace(0, kMinusSign.size(), "-");
  if (cell.starts_with('+') && text.starts_with('-')) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                          : std::nullopt;
}

std::string plain_heading(std::string_view cell) {
  std::string plain;
  for (const char letter : cell) {
    if (letter >= 'A' && letter <= 'Z') plain += static_cast<char>(letter - 'A' + 'a');
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) plain += letter;
  }
  return plain;
}

}  // namespace waymark
