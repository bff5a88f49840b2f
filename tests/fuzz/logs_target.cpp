#include <vector>

#include "preprocess/logs/log_parser.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {
namespace {

struct FixList final : FixSink {
  std::uint32_t vehicle(std::string_view name, bool /*is_of_file*/) override {
    return static_cast<std::uint32_t>(name.size());
  }

  void add(const LoggedFix& fix) override {
    require(is_on_earth(fix.place.degrees()) && fix.seconds() > 9e8 && fix.seconds() < 8e9);
    times.push_back(fix.time);
  }

  void skip(std::string_view cause, std::uint64_t /*line*/) override { require_readable(cause); }

  std::vector<UnixMs> times;
};

}  // namespace

void fuzz_logs(std::string_view bytes) {
  FixList list;
  FixMaker fixes(list, "Europe/Lisbon");
  const auto parser = is_xml(bytes) ? gpx_log_parser(fixes, "log") : csv_log_parser(fixes, "log", "");
  try {
    parser->feed(bytes.substr(0, bytes.size() / 2));
    parser->feed(bytes.substr(bytes.size() / 2));
    parser->finish();
  } catch (const Error& error) {
    require_error(error, ErrorCode::kInvalidValue);
  }
  require(list.times.size() <= bytes.size() / 10);
}

}  // namespace waymark::fuzz
