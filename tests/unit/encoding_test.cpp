#include "engine/base/encoding.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <iconv.h>

#include "engine/base/text_file.h"
#include "tests/support/files.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

// By the C library, which shares nothing with the decoder.
std::string saved_as(const char* encoding, std::string text) {
  iconv_t converter = iconv_open(encoding, "UTF-8");
  std::string bytes(4 * text.size() + 4, '\0');
  char* in = text.data();
  char* out = bytes.data();
  std::size_t in_left = text.size();
  std::size_t out_left = bytes.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  EXPECT_EQ(in_left, 0) << encoding;
  return bytes.substr(0, bytes.size() - out_left);
}

std::vector<std::string> files_naming(const std::string& name) {
  return {fmt::format("name,lon,lat\nDepot,24.94,60.17\n{},24.92,60.18\n", name), "24.94,60.17," + name,
          fmt::format("25291537;25291550;30;{}\r\n", name), fmt::format("# {}\nport = 5000\n", name),
          fmt::format("{:1>40000},{}\n{:2>40000}", "", name, "")};
}

TEST(Encoding, IsToldFromASingleName) {
  // In Windows-1252, many of these hold bytes that look like UTF-8, or like a byte order mark.
  for (const std::string name : {"Kiosk",
                                 "Töölö",
                                 "Müller",
                                 "Straße",
                                 "Hôtel de Ville",
                                 "São João",
                                 "Peñalver",
                                 "Åbo",
                                 "5 €",
                                 "60°",
                                 "“Kiosk”",
                                 "„Weiß“",
                                 "JYVÄSKYLÄ–TAMPERE",
                                 "«\u00A0Café\u00A0»",
                                 "CAFÉ’S Bäckerei",
                                 "À\u00A0la",
                                 "LOUSÃ–COIMBRA São João",
                                 "Piteå\u00A0– Luleå",
                                 "IRMÃ’S Töölö",
                                 "Ýsfs",
                                 "+/v8"}) {
    for (const std::string& text : files_naming(name)) {
      for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
        EXPECT_TRUE(decode_text(saved_as(encoding, text)) == text) << name << " in " << encoding;
        EXPECT_TRUE(decode_text(saved_as(encoding, "\uFEFF" + text)) == text) << name << " in marked " << encoding;
      }
      EXPECT_TRUE(decode_text(saved_as("WINDOWS-1252", text)) == text) << name;
    }
  }
}

TEST(Encoding, AStrayByteLeavesTheRestOfUtf8AsItIs) {
  for (const std::string name :
       {"Töölö", "Müller", "5 €", "Plzeň", "İZMİR", "ČŘ", "Дом", "Αθήνα", "中山", "\U0001F697"}) {
    for (const std::string& text : files_naming(name)) {
      EXPECT_TRUE(decode_text("\xE9" + text) == "\uFFFD" + text) << name;
      EXPECT_TRUE(decode_text(text + "\xC3") == text + "\uFFFD") << name;
    }
  }
}

TEST(Encoding, ANameDecidesUnlessThereIsAMark) {
  for (const auto& [encoding, text] : {std::pair{"windows-1250", "Łódź"},
                                       {"cp850", "Müller"},
                                       {"macintosh", "Café"},
                                       {"KOI8-R", "Дом"},
                                       {"Shift_JIS", "東京"},
                                       {"utf-16le", "東京"}}) {
    EXPECT_EQ(decode_text(saved_as(encoding, text), encoding), text);
    EXPECT_EQ(decode_text(std::string("\uFEFF") + text, encoding), text);
  }
  EXPECT_EQ(decode_text(saved_as("UTF-16LE", "1,2,30"), "utf-16"), "1,2,30");
  EXPECT_EQ(decode_text("ö", "latin1"), "Ã¶");
  EXPECT_EQ(decode_text("K\xF6ln", "utf8"), "K\uFFFDln");
  for (const std::string name : {"klingon", "../utf-8/x", "utf-8,swaplfnl"})
    EXPECT_THAT(error_of(ErrorCode::kInvalidOptions, [&] { decode_text("", name); }),
                HasSubstr(name + "\" is unknown"));
}

TEST(Encoding, TextMayGrowAcrossTheConvertersBuffers) {
  std::string text;
  for (int i = 0; i < 30'000; ++i) text += "€ä";
  for (const char* encoding : {"UTF-8", "UTF-16LE", "WINDOWS-1252"})
    EXPECT_TRUE(decode_text(saved_as(encoding, text), encoding) == text) << encoding;
}

TEST(Encoding, BytesThatAreNoCharacterLeaveATrace) {
  EXPECT_FALSE(is_garbled("Töölö,\t5 €\r\n"));
  EXPECT_TRUE(is_garbled(decode_text("M\x81ller").value_or("")));
  EXPECT_TRUE(is_garbled(decode_text("a\x81 b", "shift_jis").value_or("")));
  EXPECT_EQ(decode_text(std::string("1,2,3\n\0\0\0\0", 10)), std::nullopt);
}

TEST(Encoding, ASettingsFileMayHaveAStrayByteOnlyInAComment) {
  const Scratch scratch;
  EXPECT_EQ(read_text_file(scratch.write("a.toml", "a = 'Töölö' # \xE9\n")), "a = 'Töölö' # \uFFFD\n");
  EXPECT_THAT(error_of(ErrorCode::kBadInput, [&] { read_text_file(scratch.write("a.toml", "# Töölö\na = '\xE9'\n")); }),
              HasSubstr("a.toml: line 2 has a byte of another encoding"));
}

}  // namespace
}  // namespace waymark::test
