#include "engine/base/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// Nothing if `bytes` are not valid in `encoding`.
std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

// Null unless it is UTF-16: by its mark, or by the zero byte of a first letter in ASCII.
const char* utf16_kind(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return nullptr;
  return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

Error bad_file(const std::filesystem::path& path, std::string_view cause) {
  return {ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), cause)};
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte > 0 && byte < 0x80; })) return std::string(bytes);
  const char* const utf16 = utf16_kind(bytes);
  // iconv cannot be the judge of UTF-8: it lets through numbers past the end of Unicode.
  std::optional<std::string> text = utf16 != nullptr ? to_utf8(bytes, utf16) : valid_utf8(bytes);
  if (utf16 == nullptr && text != bytes) text = to_utf8(bytes, "WINDOWS-1252");
  if (!text || text->find('\0') != std::string::npos) return std::nullopt;
  if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
  return text;
}

std::string read_file(const std::filesystem::path& path, std::size_t most_mib) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, 1U << 16U> part{}; file && bytes.size() <= most_mib << 20U;)
    bytes.append(part.data(), static_cast<std::size_t>(file.read(part.data(), part.size()).gcount()));
  if (!file.is_open() || file.bad()) throw bad_file(path, std::generic_category().message(errno));
  if (bytes.size() > most_mib << 20U) throw bad_file(path, fmt::format("is larger than {} MiB", most_mib));
  return bytes;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t most_mib) {
  std::optional<std::string> text = decode_text(read_file(path, most_mib));
  if (!text) throw bad_file(path, "is not text in UTF-8, UTF-16 or Windows-1252");
  return std::move(*text);
}

}  // namespace waymark
