#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/error.h"

namespace waymark {

struct CsvDialect {
  char separator = 0;            // 0: the likeliest. A first line `sep=;` overrides it.
  bool has_comments = true;      // Whether rows that start with "# " are passed over.
  std::string_view encoding{};   // As `decode_text` takes it.
  std::size_t lines_before = 0;  // In its file, if the text is only a part of that.
};

// Reads a table as spreadsheets save it: in any encoding of `decode_text`, with any line ends, and with commas,
// semicolons or tabs. It passes over blank rows. All errors in the file are kInvalidValue.
class CsvReader {
 public:
  explicit CsvReader(std::string_view bytes, CsvDialect dialect = {});
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;

  // False at the end.
  bool next_row();

  // Trimmed, without quotes, and without the empty ones at the row's end. They live as long as the reader.
  const std::vector<std::string_view>& cells() const { return cells_; }
  std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }

  // Where the row starts, from 1.
  std::size_t line() const { return line_; }

  std::size_t lines_read() const { return next_line_ - 1; }

  // Whether the row has a line end between quotes.
  bool spans_lines() const { return spans_lines_; }

  char separator() const { return separator_; }

  // Names the row's line, and says what to do if the cause quotes a stray byte.
  Error error(std::string_view cause) const;
  static Error error_at(std::size_t line, std::string_view cause);

 private:
  void choose_separator();
  std::string_view read_cell();
  bool end_line();

  std::string text_;  // Quoted cells are unescaped in place.
  std::size_t position_ = 0;
  char separator_;
  bool has_comments_;
  std::size_t line_ = 0;
  std::size_t next_line_;
  bool spans_lines_ = false;
  std::vector<std::string_view> cells_;
};

// A spreadsheet that has whole lines in its first column saves each in quotes. Nothing if this is another kind of file.
std::optional<std::string> without_line_quotes(std::string_view bytes, std::string_view encoding);

// `cause`, with a hint at naming the encoding if it quotes garbled text.
std::string with_encoding_hint(std::string_view cause);

// A finite number, with a decimal point or comma.
std::optional<double> parse_decimal(std::string_view cell);

// A heading in lower case, with only its ASCII letters and digits.
std::string plain_heading(std::string_view cell);

}  // namespace waymark
