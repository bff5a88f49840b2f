#pragma once

namespace waymark {
inline namespace python {

// From then on an Error reaches Python as a waymark.Error.
void register_errors();

}  // namespace python
}  // namespace waymark
