#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "waymark/error.h"

namespace waymark::test {

// Under sanitizers, a long test takes only every so many of its seeds.
#ifdef WAYMARK_UNDER_SANITIZER
inline constexpr unsigned kSeedStep = 7;
#else
inline constexpr unsigned kSeedStep = 1;
#endif

// What such a test may expect of a count that is `of_all` with every seed.
constexpr int for_these_seeds(int of_all) { return kSeedStep == 1 ? of_all : 0; }

// A fresh folder that is removed at the end of its scope.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  std::filesystem::path write(const std::string& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view content);

std::filesystem::path program();
std::filesystem::path sample_map();

// The built-in car profile with one piece of its text replaced.
std::string car_profile_with(const std::string& old_text, const std::string& new_text);

// The message of the Error that `action` throws. Fails the test if there is none, or if it has another code.
std::string error_of(ErrorCode code, const std::function<void()>& action);

}  // namespace waymark::test
