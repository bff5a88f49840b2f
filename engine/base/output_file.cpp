#include "engine/base/output_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "waymark/error.h"

namespace waymark {

std::filesystem::path true_path(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : resolved;
}

void refuse_to_replace(const std::filesystem::path& output, std::span<const std::filesystem::path> others) {
  for (const std::filesystem::path& other : others) {
    if (!output.empty() && true_path(other) == true_path(output))
      throw Error(ErrorCode::kInvalidOptions, "an output would replace " + other.string());
  }
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty()) return;
  // A device or a pipe cannot be replaced.
  if (!exists(path_) || is_regular_file(path_)) {
    path_ = weakly_canonical(path_);
    draft_ = path_.parent_path() / fmt::format(".{}.{}", path_.filename().string(), getpid());
  }
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb");
  check(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != stdout) std::fclose(file_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_) == 1);
}

void OutputFile::commit() {
  check(std::fflush(file_) == 0);
  if (!draft_.empty()) check(std::rename(draft_.c_str(), path_.c_str()) == 0);
  draft_.clear();
}

void OutputFile::check(bool succeeded) const {
  if (succeeded) return;
  throw Error(ErrorCode::kIo, fmt::format("cannot write {}: {}", path_.empty() ? "the result" : path_.string(),
                                          std::generic_category().message(errno)));
}

}  // namespace waymark
