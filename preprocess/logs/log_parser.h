#pragma once

#include <memory>

#include "preprocess/logs/log_times.h"

namespace waymark {

// Reads one log, piece by piece. Throws kInvalidValue.
class LogParser {
 public:
  virtual ~LogParser() = default;
  virtual void feed(std::string_view bytes) = 0;
  virtual void finish() = 0;
};

// `name` is that of the vehicle, unless the file tells. `fixes` must outlive the result.
std::unique_ptr<LogParser> csv_log_parser(FixMaker& fixes, std::string name, std::string encoding);
std::unique_ptr<LogParser> gpx_log_parser(FixMaker& fixes, std::string name);

// By the start of a file.
inline bool is_xml(std::string_view start) {
  using namespace std::string_view_literals;
  const std::size_t first = start.find_first_not_of("\xEF\xBB\xBF\xFE\xFF\0 \t\r\n"sv);
  return first != std::string_view::npos && start[first] == '<';
}

}  // namespace waymark
