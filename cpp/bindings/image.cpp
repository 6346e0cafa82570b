#include "arrays.hpp"

namespace anyview::bindings {

void bind_image(py::module_&) {}

}  // namespace anyview::bindings
