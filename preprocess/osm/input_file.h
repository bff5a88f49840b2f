#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "waymark/dataset.h"
#include "waymark/error.h"

namespace waymark {

// A map file whose kind is known from its first bytes.
struct InputFile {
  enum class Format { kPbf, kXml, kDimacsArcs, kDimacsCoordinates };
  enum class Compression { kNone, kGzip, kBzip2 };

  std::filesystem::path path;  // As the user gave it.
  Format format = Format::kPbf;
  Compression compression = Compression::kNone;
  SourceInfo source;

  bool is_dimacs() const { return format == Format::kDimacsArcs || format == Format::kDimacsCoordinates; }

  // An error that names the file.
  Error error(std::string_view cause) const;

  // Hands over the decompressed content piece by piece, for as long as `on_piece` returns true.
  void read(const std::function<bool(std::string_view)>& on_piece) const;
};

// For a file of any format. Throws kBadInput if it is missing or empty.
InputFile open_input(const std::filesystem::path& path);

// For a map. Throws also if it is in no known format.
InputFile inspect_input(const std::filesystem::path& path);

}  // namespace waymark
