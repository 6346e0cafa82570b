#include "curve_arrays.hpp"
#include "curves/dtw.hpp"
#include "curves/pyramid.hpp"
#include "support/parallel.hpp"

namespace anyview::bindings {
namespace {

Curve first_of(const Array<float>& curves) {
  require(curves.ndim() == 3 && curves.size() > 0, "expected curves of shape (count, frames, n)");
  return {curves.data(), nullptr, std::size_t(curves.shape(1)), std::size_t(curves.shape(2))};
}

}  // namespace

void bind_warping(py::module_& module) {
  module.def(
      "dtw",
      [](const Array<float>& a, const Array<float>& b) {
        Scratch scratch;
        const Alignment alignment = [&, first = to_curve(a), second = to_curve(b)] {
          const WithoutGil released;
          return dtw(first, second, scratch);
        }();
        const std::vector shape{alignment.path.size(), std::size_t{2}};
        return std::pair(alignment.cost, Array<std::int32_t>(shape, &alignment.path[0].a));
      },
      "a"_a, "b"_a);
  module.def(
      "nominal_curve",
      [](const Array<float>& curves, int rounds, std::size_t threads) {
        const Curve first = first_of(curves);
        return filled({first.frames, first.width}, [&](float* out) {
          nominal_curve(first, curves.shape(0), rounds, threads, out);
        });
      },
      "curves"_a, "rounds"_a, "threads"_a);
  module.def(
      "fourier_pyramid",
      [](const Array<float>& curves, std::size_t bins, bool root,
         const std::optional<Array<float>>& onto, std::size_t threads) {
        const Curve first = first_of(curves), target = onto ? to_curve(*onto) : first;
        const Pyramid pyramid(target.frames, bins, root);
        const std::size_t count = curves.shape(0), size = pyramid.rows() * first.width;
        return filled({count, size}, [&](float* out) {
          parallel_for(count, threads, [&](std::size_t i) {
            Scratch scratch;
            pyramid.apply(first.with_rows(first.rows + i * first.size()), onto ? &target : nullptr,
                          out + i * size, scratch);
          });
        });
      },
      "curves"_a, "bins"_a, "root"_a, "onto"_a, "threads"_a);
}

}  // namespace anyview::bindings
