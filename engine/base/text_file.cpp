#include "engine/base/text_file.h"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <sstream>

#include "engine/base/encoding.h"
#include "waymark/error.h"

namespace waymark {
namespace {

Error bad_file(const std::filesystem::path& path, std::string_view cause) {
  return {ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), cause)};
}

}  // namespace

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
  const std::string bytes = read_file(path, most_mib);
  std::optional<std::string> text = decode_text(bytes);
  if (!text) throw bad_file(path, "is not text in UTF-8, UTF-16 or Windows-1252");
  if (bytes.ends_with(*text)) return std::move(*text);  // Sound UTF-8 may hold any character.
  std::istringstream lines(*text);
  std::size_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (is_garbled(line.substr(0, line.find('#'))))
      throw bad_file(path, fmt::format("line {} has a byte of another encoding; save the file as UTF-8", number));
  }
  return std::move(*text);
}

}  // namespace waymark
