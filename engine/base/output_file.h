#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

namespace waymark {

// The same for all names of one file, whether it exists or not.
std::filesystem::path true_path(const std::filesystem::path& path);

// Throws kInvalidOptions if `output` is given, and is one of the `others`.
void refuse_to_replace(const std::filesystem::path& output, std::span<const std::filesystem::path> others);

// Standard output if the path is empty. Otherwise a file that takes the path's place only when it is complete.
// Throws kIo.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // Empty if there is none to rename.
  std::FILE* file_ = stdout;
};

}  // namespace waymark
