#include "kernels/cells.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

using AllCells = Floats<kCells>;

EIGEN_ALWAYS_INLINE auto shifted(const Cells* cells, int by) {
  return AllCells::Map(reinterpret_cast<const float*>(cells) + 16 + by);
}

/// A triweight bell with a standard deviation of 0.7 cells, which reaches two of them.
constexpr float bell(int apart) {
  const float share = float(apart) / 2.1f, height = 1 - share * share;
  return height * height * height;
}

void average_rows(Curve curve, float* out) {
  const double start = curve.times[0], span = (curve.times[curve.frames - 1] - start);
  const double per_second = span > 0 ? kCells / span : 0;
  const std::size_t width = curve.width;
  for (std::size_t cell = 0, k = 0; cell < kCells; ++cell, out += width) {
    sweep(width, [&](auto at) { at(out) = float(curve.frames == 1) * at(curve.rows); });
    for (; k + 1 < curve.frames; ++k) {
      // The line from frame k to the next, and its part within the cell, which runs from 0 to 1.
      const double from = (curve.times[k] - start) * per_second - double(cell);
      const double to = (curve.times[k + 1] - start) * per_second - double(cell);
      const double low = from > 0 ? from : 0, high = to < 1 ? to : 1;
      if (high > low) {
        const float later = float((high - low) * (0.5 * (low + high) - from) / (to - from));
        const float earlier = float(high - low) - later;
        const float* row = curve.rows + k * width;
        sweep(width, [&](auto at) { at(out) += earlier * at(row) + later * at(row + width); });
      }
      if (to > 1) break;
    }
  }
}

}  // namespace

template <>
void average_cells<kIsa>(Curve curve, float* room, Cells* out) {
  average_rows(curve, room);
  Lanes::Map(room + kCells * curve.width).setZero();
  for (std::size_t column = 0; column < curve.width; column += kLanes) {
    for (int cell = 0; cell < kCells; cell += kLanes) {
      Eigen::Array<float, kLanes, kLanes> tile;
      for (int i = 0; i < kLanes; ++i) {
        tile.col(i) = Lanes::Map(room + (cell + i) * curve.width + column);
      }
      tile.transposeInPlace();
      for (int i = 0; i < kLanes && column + i < curve.width; ++i) {
        Lanes::Map(out[column + i].values + cell) = tile.col(i);
      }
    }
  }
}

template <>
void smooth_landmarks<kIsa>(const Cells* columns, const std::int32_t* joints, std::size_t count,
                            Cells* room, Cells* out) {
  for (std::size_t i = 0; i <= 3 * count; ++i) {
    Floats<16>::Map(room[i].before).setZero(), Floats<16>::Map(out[i].before).setZero();
    if (i == 3 * count) break;
    const auto of = [&](int joint) { return shifted(columns + 3 * joint + i % 3, 0); };
    AllCells::Map(room[i].values) = of(joints[i / 3 * 2]) + of(joints[i / 3 * 2 + 1]);
  }
  // Near the ends, the bell is cut off.
  AllCells scale = AllCells::Constant(0.5f / (1 + 2 * bell(1) + 2 * bell(2)));
  scale[0] = scale[kCells - 1] = 0.5f / (1 + bell(1) + bell(2));
  scale[1] = scale[kCells - 2] = 0.5f / (1 + 2 * bell(1) + bell(2));
  for (std::size_t i = 0; i < 3 * count; ++i) {
    const auto both = [&](int by) {
      return bell(by) * (shifted(room + i, by) + shifted(room + i, -by));
    };
    AllCells::Map(out[i].values) = scale * (shifted(room + i, 0) + both(1) + both(2));
  }
}

template <>
void measure_steps<kIsa>(const Cells* landmarks, std::size_t people, std::size_t each,
                         CellSteps& out) {
  AllCells whole = AllCells::Zero(), of_pose = whole;
  const auto step = [](const Cells* it) -> AllCells { return shifted(it, 1) - shifted(it, 0); };
  for (std::size_t person = 0; person < people; ++person, landmarks += 3 * each) {
    for (int axis = 0; axis < 3; ++axis) {
      const AllCells root = step(landmarks + axis);
      for (std::size_t landmark = 0; landmark < each; ++landmark) {
        const AllCells own = step(landmarks + 3 * landmark + axis);
        whole += own.square(), of_pose += (own - root).square();
      }
    }
  }
  AllCells::Map(out.whole) = whole, AllCells::Map(out.of_pose) = of_pose;
}

template <>
void sample_cells<kIsa>(const Cells* coordinates, std::size_t count, const double* at, float* out) {
  alignas(64) std::int32_t cells[kSteps];
  Floats<kSteps> shares;
  for (int step = 0; step < kSteps; ++step) {
    cells[step] = at[step] < kCells - 2 ? std::int32_t(at[step]) : kCells - 2;
    shares[step] = float(at[step] - cells[step]);
  }
  const auto picked = [&](const float* values) ANYVIEW_INLINE {
#ifdef __AVX512F__
    return as_lanes(_mm512_permutex2var_ps(_mm512_loadu_ps(values), _mm512_load_si512(cells),
                                           _mm512_loadu_ps(values + kLanes)));
#else
    Floats<kSteps> row;
    ANYVIEW_UNROLL
    for (int step = 0; step < kSteps; ++step) row[step] = values[cells[step]];
    return row;
#endif
  };
  for (const Cells* it = coordinates; it < coordinates + count; ++it, out += kSteps) {
    const Floats<kSteps> earlier = picked(it->values), later = picked(shifted(it, 1).data());
    Floats<kSteps>::Map(out) = earlier + shares * (later - earlier);
  }
}

}  // namespace anyview::kernels
