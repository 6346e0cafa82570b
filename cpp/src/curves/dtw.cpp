#include "curves/dtw.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "kernels/linear.hpp"
#include "kernels/warping.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

enum class Step : std::uint8_t { both, only_a, only_b };

float squared_distance(const float* a, const float* b, std::size_t size) {
  return dispatch([&]<Isa I> { return kernels::squared_distance<I>(a, b, size); });
}

/// Sets frame k of `out` to the mean of row(i, k) over the curves i.
template <class Row>
void average(Curve shape, std::size_t count, std::size_t threads, Row row, float* out) {
  parallel_for(shape.frames, threads, [&](std::size_t k) {
    float* mean = out + k * shape.width;
    const float share = 1 / float(count);
    std::fill_n(mean, shape.width, 0.f);
    for (std::size_t i = 0; i < count; ++i) {
      const float* values = row(i, k);
      for (std::size_t column = 0; column < shape.width; ++column) {
        mean[column] += share * values[column];
      }
    }
  });
}

}  // namespace

Alignment dtw(Curve a, Curve b, Scratch& scratch) {
  require(a.width == b.width, "DTW needs curves with the same number of values per frame");
  require(double(a.frames) * double(b.frames) <= 1e9, "DTW takes at most 1e9 pairs of frames");
  constexpr std::size_t kBand = 24;
  constexpr double kNever = std::numeric_limits<double>::infinity();
  Step* steps = scratch.take<Step>(a.frames * b.frames);
  float* costs = scratch.take<float>(std::min(kBand, a.frames) * b.frames);
  double* totals = scratch.take<double>(b.frames);
  std::fill_n(totals, b.frames, kNever);

  for (std::size_t i = 0; i < a.frames; ++i) {
    if (i % kBand == 0) {
      if (i > 0) check_interrupt();
      dispatch([&]<Isa I> {
        kernels::squared_distances<I>(a.rows + i * a.width, std::min(kBand, a.frames - i), b.rows,
                                      b.frames, a.width, costs);
      });
    }
    const float* cost = costs + i % kBand * b.frames;
    Step* step = steps + i * b.frames;
    double diagonal = i == 0 ? 0 : kNever, left = kNever;
    for (std::size_t j = 0; j < b.frames; ++j) {
      const double above = totals[j], upper = std::min(diagonal, above);
      step[j] = Step(std::max(2 * (left < upper), int(above < diagonal)));
      totals[j] = left = cost[j] + std::min(upper, left);
      diagonal = above;
    }
  }

  Match* const end = scratch.take<Match>(a.frames + b.frames) + a.frames + b.frames;
  Match *start = end, match = {std::int32_t(a.frames - 1), std::int32_t(b.frames - 1)};
  for (*--start = match; match.a > 0 || match.b > 0; *--start = match) {
    const Step step = match.a == 0   ? Step::only_b
                      : match.b == 0 ? Step::only_a
                                     : steps[match.a * b.frames + match.b];
    match = {match.a - (step != Step::only_b), match.b - (step != Step::only_a)};
  }
  return {totals[b.frames - 1], {start, end}};
}

void warp(Curve curve, Curve onto, const float** rows, Scratch& scratch) {
  const auto path = dtw(onto, curve, scratch).path;
  for (auto first = path.begin(); first != path.end();) {
    const auto last = std::find_if(first, path.end(), [&](Match m) { return m.a != first->a; });
    const auto row = [&](Match match) { return curve.rows + match.b * curve.width; };
    rows[first->a] = row(*first);
    float nearest = std::numeric_limits<float>::infinity();
    for (auto match = first; last - first > 1 && match != last; ++match) {
      const float cost =
          squared_distance(row(*match), onto.rows + first->a * onto.width, onto.width);
      if (cost < nearest) nearest = cost, rows[first->a] = row(*match);
    }
    first = last;
  }
}

void nominal_curve(Curve first, std::size_t count, int rounds, std::size_t threads, float* out) {
  const auto curve = [&](std::size_t i) { return first.with_rows(first.rows + i * first.size()); };
  average(
      first, count, threads, [&](auto i, auto k) { return curve(i).rows + k * first.width; }, out);
  std::vector<float> distances(count);
  for (std::size_t i = 0; i < count; ++i) {
    distances[i] = squared_distance(curve(i).rows, out, first.size());
  }
  const std::size_t nearest = std::ranges::min_element(distances) - distances.begin();
  std::copy_n(curve(nearest).rows, first.size(), out);

  std::vector<const float*> rows(count * first.frames), previous;
  for (int round = 0; round < rounds; ++round) {
    parallel_for(count, threads, [&](std::size_t i) {
      Scratch scratch;
      warp(curve(i), first.with_rows(out), &rows[i * first.frames], scratch);
    });
    if (rows == previous) break;
    average(first, count, threads, [&](auto i, auto k) { return rows[i * first.frames + k]; }, out);
    previous = rows;
  }
}

}  // namespace anyview
