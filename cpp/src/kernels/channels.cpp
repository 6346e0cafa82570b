#include "kernels/channels.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

/// In a total, each step stands for `counts` of them.
template <int Steps>
EIGEN_ALWAYS_INLINE void run(const Operation* operations, std::size_t count, const float* constants,
                             std::size_t given, float* values, const Floats<Steps>& counts) {
  using Row = Floats<Steps>;
  const auto row = [](const float* rows, int index = 0)
                       ANYVIEW_INLINE { return Row(Row::Map(rows + index * Steps)); };
  float* out = values + given * Steps;
  for (const Operation* next = operations; next < operations + count; ++next) {
    const int rows = next->rows;
    const float *a = values + next->a * Steps, *b = values + next->b * Steps;
    const auto put = [&](auto row_at) ANYVIEW_INLINE {
      for (int i = 0; i < rows; ++i, out += Steps) Row::Map(out) = row_at(i);
    };
    switch (next->kind) {
      case Kind::constant:
        put([&](int) { return row(constants, next->a); });
        break;
      case Kind::sum:
        put([&](int i) -> Row { return row(a, i) + row(b, i); });
        break;
      case Kind::difference:
        put([&](int i) -> Row { return row(a, i) - row(b, i); });
        break;
      case Kind::lower:
        put([&](int i) -> Row { return row(a, i).min(row(b, i)); });
        break;
      case Kind::higher:
        put([&](int i) -> Row { return row(a, i).max(row(b, i)); });
        break;
      case Kind::root:
        put([&](int i) -> Row { return row(a, i).sqrt(); });
        break;
      case Kind::change:
        for (int i = 0; i < rows; ++i, a += Steps, out += Steps) {
          using Half = Floats<Steps / 2>;
          for (const int first : {1, Steps / 2 - 1}) {
            Half::Map(out + first) = Half::Map(a + first + 1) - Half::Map(a + first - 1);
          }
          out[0] = a[1] - a[0], out[Steps - 1] = a[Steps - 1] - a[Steps - 2];
        }
        break;
      case Kind::product:
        put([&](int i) -> Row { return row(a, i) * row(b); });
        break;
      case Kind::quotient:
        put([&, inverse = Row(row(b).inverse())](int i) -> Row { return row(a, i) * inverse; });
        break;
      case Kind::total:
        put([&, weights = Row(row(b) * counts)](int i) -> Row {
          return Row::Constant((row(a, i) * weights).sum());
        });
        break;
      case Kind::dot:
        put([&](int i) -> Row {
          return row(a) * row(b, 3 * i) + row(a, 1) * row(b, 3 * i + 1) +
                 row(a, 2) * row(b, 3 * i + 2);
        });
        break;
      case Kind::distance:
        put([&](int) -> Row {
          const auto square = [&](int i) -> Row { return (row(a, i) - row(b, i)).square(); };
          return (square(0) + square(1) + square(2)).sqrt();
        });
        break;
      case Kind::cross:
        put([&](int i) -> Row {
          const int j = (i + 1) % 3, k = (i + 2) % 3;
          return row(a, j) * row(b, k) - row(a, k) * row(b, j);
        });
    }
  }
}

}  // namespace

template <>
void evaluate<kIsa>(const Operation* operations, std::size_t count, const float* constants,
                    std::size_t given, float* values) {
  run<kSteps>(operations, count, constants, given, values, Floats<kSteps>::Ones());
}

template <>
void evaluate_folded<kIsa>(const Operation* operations, std::size_t count, const float* constants,
                           std::size_t given, float* values) {
  run<kFoldedSteps>(operations, count, constants, given, values, {1, kFolded, 1, 1});
}

}  // namespace anyview::kernels
