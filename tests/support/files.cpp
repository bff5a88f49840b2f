#include "tests/support/files.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "waymark/build.h"

namespace waymark::test {

Scratch::Scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "waymark-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view content) const {
  write_file(path_ / name, content);
  return path_ / name;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::ofstream(path, std::ios::binary) << content;
}

std::filesystem::path program() { return WAYMARK_PROGRAM; }

std::filesystem::path sample_map() { return std::filesystem::path(WAYMARK_SOURCE_DIR) / "data" / "helsinki.osm.pbf"; }

std::string car_profile_with(const std::string& old_text, const std::string& new_text) {
  std::string text(builtin_profile("car"));
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string error_of(ErrorCode code, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "no Error was thrown";
  return {};
}

}  // namespace waymark::test
