#pragma once

#include "http/protocol/value.h"
#include "python/arguments.h"

namespace waymark {
inline namespace python {

// A keyword argument, for the table of options to read. Unlike in a URL, a string is no number, flag or list of them.
class KeywordValue final : public http::Value {
 public:
  KeywordValue(std::string_view name, py::handle object) : name_(name), object_(object) {}

  std::string_view name() const override { return name_; }
  bool is_empty() const override { return object_.is_none(); }
  bool is_word(std::string_view word) const override;
  bool is_number() const override { return !py::isinstance<py::str>(object_); }
  bool is_flag() const override { return !py::isinstance<py::iterable>(object_); }
  std::string word() const override { return as<std::string>(); }
  double number() const override { return as<double>(); }
  std::size_t whole_number() const override { return as<std::uint64_t>(); }
  bool flag() const override { return as<bool>(); }
  std::size_t position_in(std::span<const std::string_view> words) const override;
  Bearing bearing() const override { return as<Bearing>(); }
  std::vector<Polygon> areas() const override { return as<std::vector<Polygon>>(); }
  std::map<std::string, double> factors() const override { return as<std::map<std::string, double>>(); }
  std::vector<AreaFactor> area_factors() const override { return as<std::vector<AreaFactor>>(); }
  void for_each_item(http::Separator separator, const std::function<void(const Value&)>& visit) const override;
  [[noreturn]] void refuse_length(std::size_t items, std::size_t points) const override;
  [[noreturn]] void refuse(std::string_view expected) const override { throw unsuitable(object_, expected); }

 private:
  template <class T>
  T as() const {
    T value{};
    from_python(object_, value);
    return value;
  }

  std::string_view name_;
  py::handle object_;
};

}  // namespace python
}  // namespace waymark
