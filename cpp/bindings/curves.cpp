#include "curve_arrays.hpp"
#include "curves/motion.hpp"
#include "curves/spline.hpp"

namespace anyview::bindings {
namespace {

template <Curve (*stage)(Curve, double, float*)>
Array<float> filter(const Array<float>& rows, const Array<double>& times, double seconds) {
  const Curve curve = to_curve(rows, times);
  return filled(shape_of(rows), [&](float* out) { stage(curve, seconds, out); });
}

}  // namespace

void bind_curves(py::module_& module) {
  module.def("smooth", &filter<smooth>, "values"_a, "times"_a, "seconds"_a);
  module.def("differentiate", &filter<differentiate>, "values"_a, "times"_a, "unit"_a);
  module.def(
      "progress",
      [](const Array<float>& rows, const Array<double>& times, const std::string& method) {
        const Curve curve = to_curve(rows, times);
        require(validate_coordinates(values(rows)), "fill the gaps first: a value is NaN");
        return filled<double>({curve.frames}, [&](double* out) {
          Scratch scratch;
          progress(curve, parse_tvr(method), out, scratch);
        });
      },
      "values"_a, "times"_a, "method"_a);
  module.def(
      "resample",
      [](const Array<float>& rows, const Array<double>& times, const Array<double>& at) {
        const Curve curve = to_curve(rows, times);
        std::vector<std::size_t> shape = shape_of(rows);
        shape[0] = at.size();
        return filled(shape, [&](float* out) {
          Scratch scratch;
          SplineSampler(curve, values(at), scratch).sample(curve, out);
        });
      },
      "values"_a, "times"_a, "at"_a);
}

}  // namespace anyview::bindings
