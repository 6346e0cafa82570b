#include "anyview/isa.hpp"
#include "anyview/limits.hpp"
#include "arrays.hpp"
#include "support/interrupt.hpp"

namespace anyview::bindings {

void bind_skeleton(py::module_& module);
void bind_curves(py::module_& module);
void bind_se3(py::module_& module);
void bind_warping(py::module_& module);
void bind_descriptors(py::module_& module);
void bind_tables(py::module_& module);
void bind_model(py::module_& module);
void bind_phases(py::module_& module);
void bind_stream(py::module_& module);
void bind_count(py::module_& module);
void bind_image(py::module_& module);
void bind_network(py::module_& module);
void bind_layouts(py::module_& module);
void bind_pose(py::module_& module);
void bind_tracking(py::module_& module);

namespace {

void translate(std::exception_ptr thrown) {
  const auto raise = [](const char* type, const std::string_view message) {
    // A message may quote text from a damaged file.
    const auto text = py::bytes(message.data(), message.size()).attr("decode")("utf-8", "replace");
    py::set_error(py::module_::import("anyview._support.errors").attr(type), text);
  };
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const NoPersonError& error) {
    raise("NoPersonError", error.what());
  } catch (const SetupError& error) {
    raise("SetupError", error.what());
  } catch (const InputError& error) {
    raise("InputError", error.what());
  }
}

/// Python handles signals on its main thread only.
unsigned long main_thread;

void check_signals() {
  if (PyThread_get_thread_ident() != main_thread) return;
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

}  // namespace

PYBIND11_MODULE(native, module) {
  py::register_local_exception_translator(translate);
  main_thread =
      py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
  set_interrupt_check(check_signals);

  module.attr("MAX_FRAMES") = limits::kFrames;
  module.attr("MAX_JOINTS") = limits::kJoints;
  module.attr("MAX_PIXELS") = limits::kPixels;
  module.attr("MAX_CLASSES") = limits::kClasses;
  module.def("supported_isas", &supported_isas);
  module.def("active_isa", &active_isa);
  module.def("use_isa", &use_isa, "name"_a);

  bind_skeleton(module);
  bind_curves(module);
  bind_se3(module);
  bind_warping(module);
  bind_descriptors(module);
  bind_tables(module);
  bind_model(module);
  bind_phases(module);
  bind_stream(module);
  bind_count(module);
  bind_image(module);
  bind_network(module);
  bind_layouts(module);
  bind_pose(module);
  bind_tracking(module);
}

}  // namespace anyview::bindings
