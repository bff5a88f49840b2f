#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "http/protocol/reply.h"
#include "waymark/point.h"

namespace waymark::http {

// How text writes a list. Front ends with lists of their own need it only for the text within those.
enum class Separator {
  kSemicolon,
  kComma,
  kLooseComma,  // Spaces around an item, and empty items, do not count.
};

// What was given for an option, as its front end holds it: text from a URL or a flag, JSON, or a Python object.
// The table of options asks for what it needs. A value that is no such thing throws, in its front end's words.
class Value {
 public:
  virtual ~Value() = default;

  virtual std::string_view name() const = 0;  // Of the option.

  virtual bool is_empty() const = 0;
  virtual bool is_word(std::string_view word) const = 0;  // A boolean is "true" or "false".
  virtual bool is_number() const = 0;
  virtual bool is_flag() const { return is_word("true") || is_word("false"); }

  virtual std::string word() const = 0;
  virtual double number() const = 0;
  virtual std::size_t whole_number() const = 0;
  virtual bool flag() const;
  virtual std::size_t position_in(std::span<const std::string_view> words) const;
  virtual Bearing bearing() const;
  virtual std::vector<Polygon> areas() const = 0;
  virtual std::map<std::string, double> factors() const = 0;
  virtual std::vector<AreaFactor> area_factors() const = 0;

  virtual void for_each_item(Separator separator, const std::function<void(const Value&)>& visit) const = 0;
  // For a list of `items` that should have had one for each of `points`.
  [[noreturn]] virtual void refuse_length(std::size_t items, std::size_t points) const;

  // Throws "... takes `expected`, not" this.
  [[noreturn]] virtual void refuse(std::string_view expected) const = 0;
  // An InvalidQuery that says "the option ... `complaint`".
  virtual Refusal malformed(std::string_view complaint) const;
};

// It views its name and its text.
class TextValue final : public Value {
 public:
  // `position` is in the URL, if it is from one.
  TextValue(std::string_view name, std::string_view text, std::size_t position = 0)
      : name_(name), text_(text), position_(position) {}

  std::string_view name() const override { return name_; }
  bool is_empty() const override { return text_.empty(); }
  bool is_word(std::string_view word) const override { return text_ == word; }
  bool is_number() const override;
  std::string word() const override { return std::string(text_); }
  double number() const override;
  std::size_t whole_number() const override;
  std::vector<Polygon> areas() const override;
  std::map<std::string, double> factors() const override;
  std::vector<AreaFactor> area_factors() const override;
  void for_each_item(Separator separator, const std::function<void(const Value&)>& visit) const override;
  [[noreturn]] void refuse(std::string_view expected) const override;
  Refusal malformed(std::string_view complaint) const override;

 private:
  TextValue part(std::string_view text) const { return {name_, text, position_}; }
  // What stands before the colon, and the number after it. Else it refuses, as not being `expected`.
  std::pair<std::string_view, double> with_factor(std::string_view expected) const;

  std::string_view name_;
  std::string_view text_;
  std::size_t position_;
};

}  // namespace waymark::http
