// The Python tests compare kernels with their oracles. These reach the same edges of the vector
// lanes with exactly sized arrays, for the sanitizers.

#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include "anyview/isa.hpp"
#include "curves/dtw.hpp"
#include "curves/motion.hpp"
#include "curves/spline.hpp"
#include "kernels/se3.hpp"

using namespace anyview;

namespace {

std::vector<float> wave(std::size_t count) {
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = std::sin(float(i * i));
  return values;
}

void check_close(const std::vector<float>& a, const std::vector<float>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) REQUIRE(std::abs(a[i] - b[i]) < 1e-5);
}

}  // namespace

TEST_CASE("log undoes exp for any number of twists") {
  for (const auto isa : supported_isas()) {
    use_isa(isa);
    for (std::size_t count = 0; count < 35; ++count) {
      const std::vector<float> twists = wave(6 * count);
      std::vector<float> matrices(16 * count), back(twists.size());
      dispatch([&]<Isa I> {
        kernels::se3_exp<I>(twists.data(), count, matrices.data());
        kernels::se3_log<I>(matrices.data(), count, back.data());
      });
      check_close(back, twists);
    }
  }
}

TEST_CASE("a curve is its own spline at its knots, and at no distance from itself") {
  const std::vector<double> times = {0, 0.1, 0.15, 0.4, 0.41, 1, 2};
  for (const auto isa : supported_isas()) {
    use_isa(isa);
    for (std::size_t frames = 1; frames <= times.size(); ++frames) {
      for (std::size_t width = 1; width < 70; ++width) {
        const std::vector<float> rows = wave(frames * width);
        const Curve curve{rows.data(), times.data(), frames, width};
        std::vector<float> out(rows.size());
        Scratch scratch;
        SplineSampler(curve, {times.data(), frames}, scratch).sample(curve, out.data());
        check_close(out, rows);
        smooth(curve, 0.001, out.data());
        check_close(out, rows);
        CHECK(dtw(curve, curve, scratch).cost == 0);
      }
    }
  }
}
