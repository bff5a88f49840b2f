#include "preprocess/osm/input_file.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <fstream>
#include <optional>
#include <osmium/io/gzip_compression.hpp>
#include <protozero/pbf_reader.hpp>

#include "preprocess/osm/bzip2.h"

namespace waymark {
namespace {

using Format = InputFile::Format;
using Compression = InputFile::Compression;

std::string first_piece(const InputFile& file) {
  std::string start;
  file.read([&](std::string_view piece) {
    start = piece;
    return false;
  });
  return start;
}

std::optional<Format> format_of(std::string_view start) {
  if (start.substr(0, 32).find("OSMHeader") != std::string_view::npos) return Format::kPbf;
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return Format::kXml;
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  while (true) {
    start.remove_prefix(std::min(start.size(), start.find_first_not_of(" \t\r\n")));
    if (start.starts_with('<')) return Format::kXml;
    if (start.starts_with("p ") || start.starts_with("p\t")) {
      const std::string_view problem = start.substr(0, start.find('\n'));
      if (problem.find("sp") == std::string_view::npos) return std::nullopt;
      return problem.find("aux") == std::string_view::npos ? Format::kDimacsArcs : Format::kDimacsCoordinates;
    }
    if (!start.starts_with('c')) return std::nullopt;
    start.remove_prefix(std::min(start.size(), start.find('\n')));
  }
}

// libosmium takes a file that ends inside a block's length for a whole one.
void check_pbf_blocks(const InputFile& file) {
  constexpr std::uint32_t kLongestHeader = 1U << 16U;
  constexpr protozero::pbf_tag_type kDataSize = 3;
  std::ifstream stream(file.path, std::ios::binary);
  std::uint64_t position = 0;
  while (position < file.source.bytes) {
    std::uint32_t length = 0;
    stream.seekg(static_cast<std::streamoff>(position)).read(reinterpret_cast<char*>(&length), sizeof length);
    std::string header(std::min(ntohl(length), kLongestHeader), '\0');
    if (!stream.read(header.data(), static_cast<std::streamsize>(header.size()))) break;
    try {
      protozero::pbf_reader fields(header);
      if (!fields.next(kDataSize, protozero::pbf_wire_type::varint)) break;
      position += sizeof length + header.size() + fields.get_uint32();
    } catch (const protozero::exception&) {
      break;
    }
  }
  if (position != file.source.bytes) throw file.error("truncated or damaged: its PBF blocks do not add up to its size");
}

}  // namespace

Error InputFile::error(std::string_view cause) const {
  return {ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), cause)};
}

void InputFile::read(const std::function<bool(std::string_view)>& on_piece) const {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw error(std::generic_category().message(errno));
  auto method = osmium::io::file_compression::none;
  if (compression == Compression::kGzip) method = osmium::io::file_compression::gzip;
  if (compression == Compression::kBzip2) method = multi_stream_bzip2();
  try {
    const auto decompressor = osmium::io::CompressionFactory::instance().create_decompressor(method, descriptor);
    for (std::string piece; !(piece = decompressor->read()).empty();) {
      if (!on_piece(piece)) return;
    }
    decompressor->close();  // Only this notices that a gzip stream was cut short.
  } catch (const osmium::io_error& fault) {
    throw error(fmt::format("truncated or damaged: {}", fault.what()));
  } catch (const std::system_error& fault) {
    throw error(fault.what());
  }
}

InputFile open_input(const std::filesystem::path& path) {
  InputFile file = {.path = path};
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw file.error(std::generic_category().message(errno));
  if (S_ISDIR(status.st_mode)) throw file.error("is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw file.error("is not a regular file, and has to be read twice");
  file.source = {path.filename().string(), fmt::format("{:%FT%TZ}", fmt::gmtime(status.st_mtime)),
                 static_cast<std::uint64_t>(status.st_size)};

  std::string start = first_piece(file);
  if (start.starts_with("\x1F\x8B")) file.compression = Compression::kGzip;
  if (start.starts_with("BZh")) file.compression = Compression::kBzip2;
  if (file.compression != Compression::kNone) start = first_piece(file);
  if (start.empty()) throw file.error("the file is empty");
  if (start.starts_with("PK\x03\x04")) throw file.error("is a zip archive; unpack it first");
  return file;
}

InputFile inspect_input(const std::filesystem::path& path) {
  InputFile file = open_input(path);
  const std::optional<Format> format = format_of(first_piece(file));
  if (!format) throw file.error("not an OSM file (PBF or XML) or a DIMACS graph");
  if (format == Format::kPbf && file.compression != Compression::kNone)
    throw file.error("is a PBF file compressed once more; unpack it first");
  file.format = *format;
  if (file.format == Format::kPbf) check_pbf_blocks(file);
  return file;
}

}  // namespace waymark
