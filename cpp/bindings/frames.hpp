#pragma once

#include <array>

#include "arrays.hpp"
#include "pose/estimator.hpp"

namespace anyview::bindings {

/// An image together with the arrays it borrows.
struct HeldImage {
  std::array<py::array, 3> planes;
  Image view;
};

/// Borrows from an `anyview.video.Frame`, which keeps its image.
inline Frame to_frame(const py::object& frame) {
  return {frame.attr("_image").cast<const HeldImage&>().view, frame.attr("seconds").cast<double>(),
          frame.ptr()};
}

using Square = std::array<double, 4>;

inline Region to_region(const Square& it) { return {it[0], it[1], it[2], it[3]}; }
inline Square to_square(const Region& it) { return {it.x, it.y, it.side, it.angle}; }

/// A new array of the floats in `all`.
template <class Element>
Array<float> copied(const std::vector<Element>& all, std::vector<std::size_t> shape) {
  return Array<float>(shape, reinterpret_cast<const float*>(all.data()));
}

/// The joints, pixels or values that an array holds.
template <class Element>
std::vector<Element> elements(const Array<float>& array) {
  const auto* first = reinterpret_cast<const Element*>(array.data());
  return {first, first + array.nbytes() / sizeof(Element)};
}

}  // namespace anyview::bindings
