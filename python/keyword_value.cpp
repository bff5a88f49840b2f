#include "python/keyword_value.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace waymark {
inline namespace python {

bool KeywordValue::is_word(std::string_view word) const {
  if (PyBool_Check(object_.ptr()) != 0) return word == (object_.ptr() == Py_True ? "true" : "false");
  return py::isinstance<py::str>(object_) && object_.equal(py::str(word.data(), word.size()));
}

std::size_t KeywordValue::position_in(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find_if(words, [&](std::string_view word) { return is_word(word); });
  if (found == words.end()) refuse(fmt::format("one of '{}'", fmt::join(words, "', '")));
  return static_cast<std::size_t>(found - words.begin());
}

void KeywordValue::for_each_item(http::Separator separator, const std::function<void(const Value&)>& visit) const {
  const bool is_text = py::isinstance<py::str>(object_);
  if (!py::isinstance<py::iterable>(object_) || (is_text && separator == http::Separator::kSemicolon)) refuse("a list");
  const py::object items = is_text ? object_.attr("split")(",") : py::reinterpret_borrow<py::object>(object_);
  for (const py::handle item : items) visit(KeywordValue(name_, item));
}

void KeywordValue::refuse_length(std::size_t items, std::size_t points) const {
  throw Error(ErrorCode::kInvalidOptions, fmt::format("there are {} for {} coordinates", items, points));
}

}  // namespace python
}  // namespace waymark
