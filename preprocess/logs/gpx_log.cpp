#include <fmt/format.h>

#include <expat.h>
#include <exception>
#include <set>

#include "engine/base/csv.h"
#include "preprocess/logs/log_parser.h"
#include "preprocess/profiles/tag_values.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kLongestGpxText = 1000;

class GpxParser final : public LogParser {
 public:
  GpxParser(FixMaker& fixes, std::string name) : fixes_(fixes), file_name_(std::move(name)) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* element, const char** attributes) {
          guarded(self, [&](GpxParser& gpx) { gpx.open(local_name(element), attributes); });
        },
        [](void* self, const char* /*element*/) { guarded(self, [](GpxParser& gpx) { gpx.close(); }); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      guarded(self, [&](GpxParser& gpx) {
        if (gpx.text_.size() < kLongestGpxText) gpx.text_.append(text, static_cast<std::size_t>(size));
      });
    });
  }

  void feed(std::string_view bytes) override {
    // XML allows nothing before its declaration, but editors put blank lines there.
    if (std::exchange(is_at_start_, false) && bytes.find('\0') == std::string_view::npos)
      bytes.remove_prefix(std::min(bytes.find('<'), bytes.size()));
    parse(bytes, false);
  }

  void finish() override { parse({}, true); }

 private:
  static std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

  // No exception may pass through expat.
  template <class Work>
  static void guarded(void* self, const Work& work) {
    auto& gpx = *static_cast<GpxParser*>(self);
    try {
      if (!gpx.failure_) work(gpx);
    } catch (...) {
      gpx.failure_ = std::current_exception();
      XML_StopParser(gpx.parser_.get(), XML_FALSE);
    }
  }

  void parse(std::string_view bytes, bool is_last) {
    if (XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), static_cast<int>(is_last)) ==
        XML_STATUS_OK)
      return;
    if (failure_) std::rethrow_exception(failure_);
    throw CsvReader::error_at(XML_GetCurrentLineNumber(parser_.get()),
                              XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

  void open(std::string_view element, const char** attributes) {
    if (path_.empty() && element != "gpx") throw Error(ErrorCode::kInvalidValue, "it is XML, but not GPX");
    path_.append("/").append(element);
    text_.clear();
    if (path_ == "/gpx/trk") {
      vehicle_.reset();
      track_name_ = ++tracks_ == 1 ? file_name_ : fmt::format("{} {}", file_name_, tracks_);
    }
    if (path_ != "/gpx/trk/trkseg/trkpt") return;
    std::optional<double> lon;
    std::optional<double> lat;
    for (; *attributes != nullptr; attributes += 2) {
      if (const std::string_view key = attributes[0]; key == "lon" || key == "lat")
        (key == "lon" ? lon : lat) = parse_decimal(trim(attributes[1]));
    }
    place_ = lon && lat ? std::optional(Coordinate{*lon, *lat}) : std::nullopt;
    time_.clear();
  }

  void close() {
    std::ranges::replace_if(
        text_, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    if (path_ == "/gpx/trk/name" && !trim(text_).empty()) track_name_ = trim(text_);
    // GPX has its times in UTC, whether they say so or not.
    if (path_ == "/gpx/trk/trkseg/trkpt/time") time_ = trim(text_);
    if (time_.size() > kDateLength && time_.find_first_of("Zz+-", kDateLength) == std::string::npos) time_ += 'Z';
    if (path_ == "/gpx/trk/trkseg/trkpt") {
      if (!vehicle_)
        vehicle_ = fixes_.sink().vehicle(
            names_.insert(track_name_).second ? track_name_ : fmt::format("{} {}", track_name_, tracks_), true);
      fixes_.add(*vehicle_, place_, time_, XML_GetCurrentLineNumber(parser_.get()));
    }
    path_.resize(path_.rfind('/'));
  }

  static constexpr std::size_t kDateLength = 10;

  FixMaker& fixes_;
  std::string file_name_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::exception_ptr failure_;
  bool is_at_start_ = true;
  std::string path_;  // Of the open elements.
  std::string text_;
  std::size_t tracks_ = 0;
  std::string track_name_;
  std::set<std::string> names_;
  std::optional<std::uint32_t> vehicle_;
  std::optional<Coordinate> place_;
  std::string time_;
};

}  // namespace

std::unique_ptr<LogParser> gpx_log_parser(FixMaker& fixes, std::string name) {
  return std::make_unique<GpxParser>(fixes, std::move(name));
}

}  // namespace waymark
