#include "engine/snap/streets.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace waymark {
namespace {

// Junctions and barriers cut a tunnel into segments, so all that hang together are measured.
bool is_passage(const Network& network, SegmentId start, double longest_m) {
  std::vector<SegmentId> segments = {start};
  double length_m = 0;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const ArcId arc = forward_arc(segments[i]);
    length_m += to_metres(network.length(arc));
    if (length_m > longest_m || network.arcs[arc].road_class < road_class_of("unclassified")) return false;
    for (const JunctionId end : {network.from(arc), network.arcs[arc].to}) {
      for (const ArcId exit : network.exits[end]) {
        if (network.arcs[exit].has(Arc::kTunnel) && std::ranges::count(segments, segment_of(exit)) == 0)
          segments.push_back(segment_of(exit));
      }
    }
  }
  return true;
}

std::u32string folded_letters(std::string_view text) {
  std::u32string letters;
  for (std::size_t position = 0; position < text.size();) {
    UChar32 character = 0;
    U8_NEXT(text, position, text.size(), character);
    if (character < 0 || u_isalnum(character) == 0) continue;
    const auto letter = static_cast<char32_t>(u_foldCase(character, U_FOLD_CASE_DEFAULT));
    letters.append(letter == U'ß' ? 2 : 1, letter == U'ß' ? U's' : letter);
  }
  return letters;
}

bool starts_with_digit(std::string_view text) { return text.find_first_of("0123456789") == 0; }

}  // namespace

bool is_street(const Network& network, SegmentId segment, const SnapRules& rules) {
  const Arc& arc = network.arcs[forward_arc(segment)];
  if (arc.is_link || arc.has(Arc::kMotorway) || arc.has(Arc::kNoStopping) || arc.has(Arc::kFerry)) return false;
  return !arc.has(Arc::kTunnel) || is_passage(network, segment, rules.passage_m);
}

std::u32string bare_letters(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* const decomposing = unorm2_getNFDInstance(&status);
  std::u32string letters = folded_letters(text);
  for (char32_t& letter : letters) {
    std::array<UChar, 8> parts{};
    const std::int32_t count =
        unorm2_getDecomposition(decomposing, static_cast<UChar32>(letter), parts.data(), parts.size(), &status);
    if (count > 1 && u_getCombiningClass(parts[1]) != 0) letter = parts[0];
  }
  return letters;
}

StreetName::StreetName(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  add_spelling(text);
  if (text.find(' ') == std::string_view::npos) return;
  if (starts_with_digit(text)) add_spelling(text.substr(text.find(' ')));
  if (const std::size_t gap = text.rfind(' '); starts_with_digit(text.substr(gap + 1)))
    add_spelling(text.substr(0, gap));
}

void StreetName::add_spelling(std::string_view text) {
  if (std::u32string letters = folded_letters(text); !letters.empty())
    spellings_.push_back({std::move(letters), text.ends_with('.')});
}

bool StreetName::fits(const Label& label) const {
  for (std::string_view refs = label.ref; !refs.empty();) {
    const std::string_view ref = refs.substr(0, refs.find(';'));
    if (fits(ref)) return true;
    refs.remove_prefix(std::min(refs.size(), ref.size() + 1));
  }
  return fits(label.name);
}

bool StreetName::fits(std::string_view name) const {
  const std::u32string letters = folded_letters(name);
  return std::ranges::any_of(spellings_, [&](const Spelling& spelling) {
    return spelling.is_cut_short ? letters.starts_with(spelling.letters) : letters == spelling.letters;
  });
}

}  // namespace waymark
