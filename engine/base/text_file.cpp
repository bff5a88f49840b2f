#include "engine/base/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <fstream>
#include <optional>

#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kLargestFile = std::size_t{1} << 20U;

// Nothing if `bytes` are not valid in `encoding`.
std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace

std::string read_text_file(const std::filesystem::path& path) {
  const auto refusal = [&](std::string_view cause) {
    return Error(ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), cause));
  };
  std::ifstream file(path, std::ios::binary);
  std::string bytes(kLargestFile + 1, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file.is_open() || file.bad()) throw refusal(std::generic_category().message(errno));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  if (bytes.size() > kLargestFile) throw refusal("is larger than 1 MiB");

  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::optional<std::string> text = to_utf8(bytes, is_utf16 ? "UTF-16" : "UTF-8");
  if (!text && !is_utf16) text = to_utf8(bytes, "WINDOWS-1252");
  if (!text) throw refusal("is not text in UTF-8, UTF-16 or Windows-1252");
  return text->starts_with("\xEF\xBB\xBF") ? text->substr(3) : *text;
}

}  // namespace waymark
