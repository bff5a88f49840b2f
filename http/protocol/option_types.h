#pragma once

#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "http/protocol/options.h"

// The types in the table of options. Each tells its `form`, and reads a value of that form.
namespace waymark::http::types {

struct Flag {
  static Form form() { return {Form::Item::kFlag}; }
  static bool read(const Value& value) { return value.flag(); }
};

struct Number {
  std::string_view unit{};
  Range range{};

  Form form() const { return {.item = Form::Item::kNumber, .unit = unit, .range = range}; }
  static double read(const Value& value) { return value.number(); }
};

struct WholeNumber {
  Range range{};

  Form form() const { return {.item = Form::Item::kWholeNumber, .range = range}; }
  static std::size_t read(const Value& value) { return value.whole_number(); }
};

// A count, for which `true` is 1.
struct FlagOrCount {
  Range range;

  Form form() const { return {.item = Form::Item::kWholeNumber, .shorthands = {"false", "true"}, .range = range}; }
  static std::size_t read(const Value& value) {
    return value.is_number() ? value.whole_number() : static_cast<std::size_t>(value.flag());
  }
};

template <class Meaning>
class Choice {
 public:
  Choice(std::initializer_list<std::pair<std::string_view, Meaning>> choices) {
    for (const auto& [word, meaning] : choices) {
      words_.push_back(word);
      meanings_.push_back(meaning);
    }
  }

  Form form() const { return {.item = Form::Item::kWord, .words = words_}; }
  Meaning read(const Value& value) const { return meanings_[value.position_in(words_)]; }

 private:
  std::vector<std::string_view> words_;
  std::vector<Meaning> meanings_;
};

struct AlgorithmName {
  static Form form() {
    Form form = {Form::Item::kWord};
    for (auto i = static_cast<int>(Algorithm::kCh); i >= 0; --i)
      form.words.push_back(to_string(static_cast<Algorithm>(i)));
    return form;
  }
  static Algorithm read(const Value& value) { return parse_algorithm(value.word()); }
};

struct Heading {
  static Form form() { return {Form::Item::kBearing}; }
  static Bearing read(const Value& value) { return value.bearing(); }
};

struct Text {
  static Form form() { return {Form::Item::kText}; }
  static std::string read(const Value& value) { return value.word(); }
};

struct Moment {
  static Form form() { return {Form::Item::kTime}; }
  static Time read(const Value& value) { return parse_time(value.word()); }
};

struct Areas {
  static Form form() { return {Form::Item::kAreas}; }
  static std::vector<Polygon> read(const Value& value) { return value.areas(); }
};

struct Factors {
  static Form form() { return {Form::Item::kFactors}; }
  static std::map<std::string, double> read(const Value& value) { return value.factors(); }
};

struct AreaFactors {
  static Form form() { return {Form::Item::kAreaFactors}; }
  static std::vector<AreaFactor> read(const Value& value) { return value.area_factors(); }
};

// One for each point, and never looked at.
struct Ignored {
  static Form form() { return {Form::Item::kAnything, Form::Shape::kForEachPoint}; }
  static std::monostate read(const Value& /*value*/) { return {}; }
};

template <class Type>
using MeaningOf = decltype(std::declval<Type>().read(std::declval<const Value&>()));

template <class Type>
struct List {
  Type item;
  Separator separator;

  Form form() const {
    Form form = item.form();
    form.shape = separator == Separator::kSemicolon ? Form::Shape::kSemicolonList : Form::Shape::kCommaList;
    return form;
  }

  std::vector<MeaningOf<Type>> read(const Value& value) const {
    std::vector<MeaningOf<Type>> items;
    value.for_each_item(separator, [&](const Value& part) { items.push_back(item.read(part)); });
    return items;
  }
};
template <class Type>
List(Type, Separator) -> List<Type>;

// A value of the type, or a word that means none.
template <class Type>
struct NoneOr {
  std::string_view word;
  Type type;

  Form form() const {
    Form form = type.form();
    (form.shape == Form::Shape::kSingle ? form.words : form.shorthands).push_back(word);
    return form;
  }

  std::optional<MeaningOf<Type>> read(const Value& value) const {
    if (value.is_word(word)) return std::nullopt;
    return type.read(value);
  }
};
template <class Type>
NoneOr(std::string_view, Type) -> NoneOr<Type>;

// Some of the choices, for which `true` is the usual ones.
template <class Meaning>
struct FlagOrSome {
  Choice<Meaning> choice;
  std::vector<Meaning> usual;

  Form form() const {
    Form form = List{choice, Separator::kComma}.form();
    form.shorthands = {"false", "true"};
    return form;
  }

  std::vector<Meaning> read(const Value& value) const {
    if (!value.is_flag()) return List{choice, Separator::kComma}.read(value);
    return value.flag() ? usual : std::vector<Meaning>();
  }
};

// A row of the table. `store(call, meaning)` is compiled for each of the services, so none can lack its field.
template <Services kServices, class Type, class Store>
Option option(OptionInfo info, const Type& type, Store store) {
  const auto apply = [type, store](const Value& value, AnyCall any, std::span<Point> /*points*/) {
    MeaningOf<Type> meaning = type.read(value);
    std::visit(
        [&]<class Pointer>(Pointer call) {
          if constexpr ((kServices & service_of(Pointer())) != 0) store(*call, std::move(meaning));
        },
        any);
  };
  return {std::move(info), kServices, type.form(), apply};
}

// A row with a slot for each point. `store(point, meaning)` gets those that are not empty.
template <Services kServices, class Type, class Store>
Option point_option(OptionInfo info, const Type& type, Store store) {
  const auto apply = [type, store](const Value& value, AnyCall /*call*/, std::span<Point> points) {
    std::size_t slots = 0;
    value.for_each_item(Separator::kSemicolon, [&](const Value& /*slot*/) { ++slots; });
    if (slots != points.size()) value.refuse_length(slots, points.size());
    std::size_t next = 0;
    value.for_each_item(Separator::kSemicolon, [&](const Value& slot) {
      if (next++ < points.size() && !slot.is_empty()) store(points[next - 1], type.read(slot));
    });
  };
  Form form = type.form();
  form.shape = Form::Shape::kForEachPoint;
  return {std::move(info), kServices, std::move(form), apply};
}

}  // namespace waymark::http::types
