#include "engine/store/receipt.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <charconv>
#include <fstream>
#include <system_error>
#include <tuple>

#include "engine/store/database.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr const char* kReceiptName = "ACKNOWLEDGED";
constexpr const char* kReachedName = "REACHED";
constexpr std::string_view kReceiptHeading = "waymark traffic, format ";
constexpr std::size_t kHexDigits = 16;

// Returns errno, or 0. The text lies within one sector, which a disk writes whole or not at all.
int write_receipt(const OpenFolder& store, const Receipt& receipt, int flags = 0) {
  const std::string text = encode(receipt);
  const int file = openat(store.descriptor(), kReceiptName, O_WRONLY | O_CLOEXEC | flags, 0666);
  if (file < 0) return errno;
  errno = ENOSPC;  // What a short write means.
  const int error_number =
      write(file, text.data(), text.size()) == std::ssize(text) && fdatasync(file) == 0 ? 0 : errno;
  close(file);
  return error_number;
}

// 0 if the text names none.
std::uint32_t format_of(std::string_view text) {
  std::uint32_t format = 0;
  if (text.starts_with(kReceiptHeading))
    std::from_chars(text.data() + kReceiptHeading.size(), text.data() + text.size(), format);
  return format;
}

std::string first_sector(std::ifstream& file) {
  std::array<char, 512> text{};
  return {text.data(), static_cast<std::size_t>(file.read(text.data(), text.size()).gcount())};
}

// Such a store is not damaged, and nobody must be told to remove it.
void refuse_newer_format(const std::filesystem::path& store, std::string_view text) {
  const std::uint32_t format = format_of(text);
  if (format <= kTrafficFormatVersion) return;
  throw Error(ErrorCode::kBadDataset,
              fmt::format("{}: traffic format version {} is newer than this waymark, which reads version {}; upgrade, "
                          "or give it a traffic store of its own",
                          store.string(), format, kTrafficFormatVersion));
}

}  // namespace

std::string encode(const Receipt& receipt) {
  const std::string text =
      fmt::format("{}{}\n{:016x} {:016x}", kReceiptHeading, receipt.format, receipt.version, receipt.checksum);
  return fmt::format("{} {:016x}\n", text, XXH3_64bits(text.data(), text.size()));
}

Receipt decode_receipt(std::string_view text) {
  const auto field = [&](std::size_t position) {
    const std::size_t start = std::min(text.find('\n') + 1 + position * (kHexDigits + 1), text.size());
    std::uint64_t value = 0;
    std::from_chars(text.data() + start, text.data() + text.size(), value, 16);
    return value;
  };
  const Receipt receipt = {field(0), field(1), format_of(text)};
  if (encode(receipt) != text) throw DatabaseError(fmt::format("its {} file is garbled", kReceiptName));
  return receipt;
}

std::optional<Receipt> read_receipt(const std::filesystem::path& store) {
  std::ifstream file(store / kReceiptName);
  if (!file && errno != ENOENT) throw DatabaseError(std::generic_category().message(errno));
  const std::string text = first_sector(file);
  refuse_newer_format(store, text);
  if (!text.empty()) return decode_receipt(text);
  if (holds_database_files(store)) {
    throw DatabaseError(fmt::format("the database there holds no live traffic, or has lost its {} file", kReceiptName));
  }
  return std::nullopt;
}

void create_receipt(const OpenFolder& store) {
  if (const int error_number = write_receipt(store, {}, O_CREAT); error_number != 0)
    throw std::system_error(error_number, std::generic_category());
  flush_to_disk(store.path());
  flush_to_disk(store.path() / "..");
}

void replace_receipt(const OpenFolder& store, const Receipt& before, const Receipt& after) {
  if (const int error_number = write_receipt(store, after); error_number != 0) {
    write_receipt(store, before);
    throw std::system_error(error_number, std::generic_category());
  }
}

std::uint64_t read_reached_version(const std::filesystem::path& store) {
  std::ifstream file(store / kReachedName);
  try {
    return decode_receipt(first_sector(file)).version;
  } catch (const DatabaseError&) {
    return 0;
  }
}

void note_reached_version(const std::filesystem::path& store, std::uint64_t version) {
  if (version <= read_reached_version(store)) return;
  // In place, so that a crash leaves the old text or the new.
  const std::string text = encode(Receipt{version});
  const int file = open((store / kReachedName).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return;
  std::ignore = write(file, text.data(), text.size());
  close(file);
}

}  // namespace waymark
