#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace waymark {

// Cuts a CSV file of any size into blocks of whole rows, each for one CsvReader.
class CsvBlocks {
 public:
  // Returns its reader's `lines_read`, which is the next block's `lines_before`.
  using ReadBlock = std::function<std::size_t(std::string_view bytes, std::size_t lines_before)>;

  explicit CsvBlocks(ReadBlock read_block) : read_block_(std::move(read_block)) {}

  // Throws kInvalidValue if a row does not end.
  void feed(std::string_view bytes);
  void finish() { read_block_(unread_, lines_before_); }

 private:
  std::size_t end_of_last_row() const;  // 0 if there is none.

  ReadBlock read_block_;
  std::string unread_;
  std::size_t lines_before_ = 0;
};

}  // namespace waymark
