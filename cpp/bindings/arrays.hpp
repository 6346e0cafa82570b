#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <span>
#include <vector>

#include "anyview/clip.hpp"
#include "anyview/layout.hpp"
#include "support/record.hpp"
#include "support/require.hpp"
#include "without_gil.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace anyview::bindings {

/// An argument that is already contiguous and of this type is not copied.
template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast |
                                 static_cast<int>(py::detail::npy_api::NPY_ARRAY_ALIGNED_)>;

template <class T>
std::span<const T> values(const Array<T>& array) {
  return {array.data(), std::size_t(array.size())};
}

template <class T>
std::span<const T> values(const std::optional<Array<T>>& array) {
  return array ? values(*array) : std::span<const T>();
}

/// Makes an array, and has `fill` write it without the GIL.
template <class T = float, class Fill>
Array<T> filled(std::vector<std::size_t> shape, Fill fill) {
  Array<T> out(shape);
  T* data = out.mutable_data();
  {
    const WithoutGil released;
    fill(data);
  }
  return out;
}

/// A clip together with the arrays it borrows.
struct HeldClip {
  Array<float> joints;
  Array<double> times;
  std::optional<Array<float>> confidence;
  /// Kept here, since asking the arrays for their places would miss the cache once for each.
  Clip view;
};

/// The tuple keeps its clips alive while the GIL is released, which a list would not.
inline std::vector<Clip> views(const py::tuple& clips) {
  std::vector<Clip> out;
  out.reserve(clips.size());
  for (const py::handle clip : clips) out.push_back(clip.cast<const HeldClip&>().view);
  return out;
}

/// From a dict of float32 arrays, int32 arrays and lists of text.
Record to_record(const py::dict& entries);
Layout to_layout(const py::dict& record);

}  // namespace anyview::bindings
