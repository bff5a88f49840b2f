#include "engine/base/encoding.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/uset.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// ICU counts in 32 bits.
std::int32_t icu_length(std::string_view text) {
  return static_cast<std::int32_t>(std::min<std::size_t>(text.size(), INT32_MAX));
}

void check_icu(UErrorCode status) {
  if (status > U_ZERO_ERROR) throw Error(ErrorCode::kIo, fmt::format("ICU failed with {}", u_errorName(status)));
}

class CharacterSet {
 public:
  explicit CharacterSet(const UChar* pattern) {
    UErrorCode status = U_ZERO_ERROR;
    set_.adoptInstead(uset_openPattern(pattern, -1, &status));
    check_icu(status);
    uset_freeze(set_.getAlias());
  }

  bool occurs_in(std::string_view utf8) const {
    return uset_spanUTF8(set_.getAlias(), utf8.data(), icu_length(utf8), USET_SPAN_NOT_CONTAINED) < icu_length(utf8);
  }

 private:
  icu::LocalUSetPointer set_;
};

// Null unless ICU finds UTF-16. Its other guesses go by language, and fail on a table of numbers with a few names.
const char* detect_utf16(std::string_view bytes) {
  constexpr std::size_t kSampleBytes = 64;
  constexpr std::int32_t kNoEvidence = 10;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), icu_length(bytes.substr(0, kSampleBytes)), &status);
  std::int32_t count = 0;
  const UCharsetMatch** const matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
    const char* const name = ucsdet_getName(match, &status);
    if (std::string_view(name).starts_with("UTF-16") && ucsdet_getConfidence(match, &status) > kNoEvidence) return name;
  }
  return nullptr;
}

// ICU and uchardet give up on UTF-8 at one stray byte, and misread short lists. Windows-1252, in turn, spells UTF-8 by
// chance, as in „Weiß“. So ICU counts the characters that are sound UTF-8 and those that are not, and the more win.
bool is_meant_as_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t all = 0;
  std::int32_t unsound = 0;
  u_strFromUTF8WithSub(nullptr, 0, &all, bytes.data(), icu_length(bytes), 0xFFFD, &unsound, &status);
  if (unsound == 0) return true;
  const auto sound = all - unsound - std::ranges::count_if(bytes, [](unsigned char byte) { return byte < 0x80; });
  static const CharacterSet seldom_by_chance(uR"([\u00A0-\u00FF \u20AC [[\u0100-\u021B]&[:Ll:]]])");
  return sound != unsound ? sound > unsound : seldom_by_chance.occurs_in(bytes);
}

std::string choose_encoding(std::string_view bytes, const std::string& named) {
  UErrorCode status = U_ZERO_ERROR;
  // The marks of UTF-7, SCSU and the like are ordinary letters too.
  const char* const marked = ucnv_detectUnicodeSignature(bytes.data(), icu_length(bytes), nullptr, &status);
  for (const std::string_view family : {"UTF-8", "UTF-16", "UTF-32"}) {
    if (marked != nullptr && std::string_view(marked).starts_with(family)) return marked;
  }
  const bool leaves_byte_order_open = named.empty() || ucnv_compareNames(named.c_str(), "UTF-16") == 0;
  if (const char* utf16 = leaves_byte_order_open ? detect_utf16(bytes) : nullptr) return utf16;
  if (!named.empty()) return named;
  return is_meant_as_utf8(bytes) ? "UTF-8" : "windows-1252";
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer source(ucnv_open(encoding, &status));
  const icu::LocalUConverterPointer target(ucnv_open("UTF-8", &status));
  std::array<UChar, 1024> pivot{};
  UChar* pivot_start = pivot.data();
  UChar* pivot_end = pivot.data();
  std::array<char, 16'384> part{};
  std::string text;
  text.reserve(bytes.size() + bytes.size() / 8);
  for (bool is_done = false; !is_done;) {
    const char* in = bytes.data();
    const char* const in_end = in + std::min(bytes.size(), part.size());
    const bool is_last = bytes.size() <= part.size();
    char* out = part.data();
    ucnv_convertEx(target.getAlias(), source.getAlias(), &out, out + part.size(), &in, in_end, pivot.data(),
                   &pivot_start, &pivot_end, pivot.data() + pivot.size(), 0, static_cast<UBool>(is_last), &status);
    text.append(part.data(), out);
    bytes.remove_prefix(in - bytes.data());
    is_done = is_last && status != U_BUFFER_OVERFLOW_ERROR;
    if (status == U_BUFFER_OVERFLOW_ERROR) status = U_ZERO_ERROR;
    check_icu(status);
  }
  return text;
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes, std::string_view encoding) {
  check_encoding(encoding);
  if (bytes.empty()) return "";
  std::string text = to_utf8(bytes, choose_encoding(bytes, std::string(encoding)).c_str());
  if (text.find('\0') != std::string::npos) return std::nullopt;
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  return text;
}

bool is_garbled(std::string_view text) {
  // ICU's two substitutes, and the controls that it gives for the gaps in a code page.
  static const CharacterSet traces(uR"([\uFFFD \u001A \u0080-\u009F])");
  return traces.occurs_in(text);
}

bool is_encoding(std::string_view name) {
  // Opening an unlisted name would make ICU look for a file of that name.
  UErrorCode status = U_ZERO_ERROR;
  const char* const listed = ucnv_getAlias(std::string(name).c_str(), 0, &status);
  return listed != nullptr && icu::LocalUConverterPointer(ucnv_open(listed, &status)).isValid() != 0;
}

void check_encoding(std::string_view name) {
  if (!name.empty() && !is_encoding(name))
    throw Error(
        ErrorCode::kInvalidOptions,
        fmt::format("the encoding {} is unknown; give a name such as utf-8, utf-16le or windows-1250", quote(name)));
}

}  // namespace waymark
