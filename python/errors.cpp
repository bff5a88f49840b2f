#include "python/errors.h"

#include <filesystem>

#include "python/records.h"
#include "waymark/error.h"

namespace waymark {
inline namespace python {
namespace {

py::handle error_class;  // Never released: it may be needed for as long as the interpreter runs.

const char* name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidOptions:
      return "InvalidOptions";
    case ErrorCode::kInvalidValue:
      return "InvalidValue";
    case ErrorCode::kNoSegment:
      return "NoSegment";
    case ErrorCode::kTooBig:
      return "TooBig";
    case ErrorCode::kBadInput:
      return "BadInput";
    case ErrorCode::kBadDataset:
      return "BadDataset";
    case ErrorCode::kIo:
      break;
  }
  return "Io";
}

}  // namespace

void register_errors() {
  error_class = py::object(py::module_::import("waymark._error").attr("Error")).release();
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    const auto raise = [](const char* message, ErrorCode code, const std::vector<std::size_t>& points) {
      const py::object error = error_class(to_python(std::string_view(message)), name_of(code), to_python(points));
      PyErr_SetObject(error_class.ptr(), error.ptr());
    };
    try {
      std::rethrow_exception(std::move(thrown));  // NOLINT(performance-unnecessary-value-param): it is moved.
    } catch (const Error& error) {
      raise(error.what(), error.code(), error.points());
    } catch (const std::filesystem::filesystem_error& error) {
      raise(error.what(), ErrorCode::kIo, {});
    }
  });
}

}  // namespace python
}  // namespace waymark
