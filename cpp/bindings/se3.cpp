#include "kernels/se3.hpp"

#include "curve_arrays.hpp"
#include "skeleton/bone_pairs.hpp"

namespace anyview::bindings {
namespace {

using Shape = std::vector<std::size_t>;

/// The array's shape, with its last axes, which must be `from`, replaced by `to`.
Shape reshaped(const py::array& array, const Shape& from, const Shape& to) {
  Shape shape = shape_of(array);
  require(shape.size() >= from.size() && std::equal(from.rbegin(), from.rend(), shape.rbegin()),
          "twists have shape (..., 6), and matrices (..., 4, 4)");
  shape.resize(shape.size() - from.size());
  shape.insert(shape.end(), to.begin(), to.end());
  return shape;
}

}  // namespace

void bind_se3(py::module_& module) {
  module.def(
      "se3_exp",
      [](const Array<float>& twists) {
        return filled(reshaped(twists, {6}, {4, 4}), [&](float* out) {
          dispatch([&]<Isa I> { kernels::se3_exp<I>(twists.data(), twists.size() / 6, out); });
        });
      },
      "twists"_a);
  module.def(
      "se3_log",
      [](const Array<float>& matrices) {
        return filled(reshaped(matrices, {4, 4}, {6}), [&](float* out) {
          dispatch([&]<Isa I> { kernels::se3_log<I>(matrices.data(), matrices.size() / 16, out); });
        });
      },
      "matrices"_a);
  module.def(
      "se3_interpolate",
      [](const Array<float>& a, const Array<float>& b, float share) {
        require(shape_of(a) == shape_of(b), "expected matrices of the same shape");
        return filled(reshaped(a, {4, 4}, {4, 4}), [&](float* out) {
          dispatch([&]<Isa I> {
            kernels::se3_interpolate<I>(a.data(), b.data(), a.size() / 16, share, out);
          });
        });
      },
      "a"_a, "b"_a, "share"_a);
  module.def(
      "bone_pair_curve",
      [](const Body& body, const Array<float>& joints, const Array<double>& times,
         const Array<double>& at) {
        to_skeletons(joints, body.size());
        const Curve curve = to_curve(joints, times);
        require(bone_pairs(body) > 0, "the layout has no pair of bones");
        return filled({values(at).size(), 6, bone_pairs(body)},
                      [&](float* out) { bone_pair_curve(curve, body, values(at), 0, out); });
      },
      "body"_a, "joints"_a, "times"_a, "at"_a);
}

}  // namespace anyview::bindings
