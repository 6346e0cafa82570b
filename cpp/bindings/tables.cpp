#include <pybind11/operators.h>

#include "arrays.hpp"
#include "descriptors/table_writer.hpp"

namespace anyview::bindings {

void bind_tables(py::module_& module) {
  using py::self;
  py::class_<Term>(module, "Term")
      .def_static("given", &Term::given, "landmarks"_a)
      .def_static("stacked", &Term::stacked, "terms"_a)
      .def_static(
          "table",
          [](const std::string& name, const std::vector<std::vector<Term>>& images) {
            return Term::table(name, images).entries;
          },
          "name"_a, "images"_a)
      .def_property_readonly("first", &Term::first)
      .def_property_readonly("rows", &Term::rows)
      .def("__getitem__", &Term::operator[], "row"_a)
      .def("constant", py::overload_cast<float>(&Term::constant, py::const_), "value"_a)
      .def(self + self)
      .def(self - self)
      .def(self * self)
      .def(self / self)
      .def(self + float())
      .def(self * float())
      .def("lower", &Term::lower, "other"_a)
      .def("higher", &Term::higher, "other"_a)
      .def("dot", &Term::dot, "other"_a)
      .def("cross", &Term::cross, "other"_a)
      .def("distance", &Term::distance, "other"_a)
      .def("beside", &Term::beside, "direction"_a)
      .def("direction", &Term::direction, "least"_a)
      .def("total", &Term::total, "weights"_a)
      .def("root", &Term::root)
      .def("change", &Term::change)
      .def("mean", &Term::mean)
      .def("length", &Term::length);
}

}  // namespace anyview::bindings
