#include <doctest/doctest.h>

#include <numbers>
#include <random>

#include "tracking/changes.hpp"

using namespace anyview;
using doctest::Approx;

namespace {

/// A patchy room, in which a dark visitor may stand.
struct Room {
  explicit Room(bool visited = false, double light = 1) {
    for (int k = 0; k < 320 * 180; ++k) {
      const int column = k % 320, row = k / 320;
      const bool covered = visited && row >= 40 && row < 140 && column >= 95 && column < 125;
      const int patch = 100 + (column / 20 * 37 + row / 20 * 61) % 100;
      pixels.push_back((unsigned char)(light * (covered ? 20 : patch)));
    }
    image = Image::grey(pixels.data(), 320, 180);
  }
  Frame at(double seconds) const { return {*image, seconds}; }

  std::vector<unsigned char> pixels;
  std::optional<Image> image;
};

const Point kJoints[] = {{105, 50}, {115, 60}, {105, 80}, {115, 90}, {105, 110}, {115, 120}};
const Changes::Body kVisitor[] = {kJoints};

}  // namespace

TEST_CASE("a patch frames what has changed, in any light") {
  for (const double light : {1.0, 0.1}) {
    Changes changes(Room(false, light).at(0));
    changes.update(Room(true, light).at(0.1), {});
    const std::vector<Region> patches = changes.patches({});
    REQUIRE(patches.size() == 1);
    CHECK(patches[0].distance({110, 90, 140}) < 0.07);
    CHECK(changes.at(kJoints));
    CHECK(changes.patches(kVisitor).empty());
  }
}

TEST_CASE("exposure is no change") {
  Changes changes(Room().at(0));
  changes.update(Room(false, 1.2).at(0.1), {});
  CHECK(changes.patches({}).empty());
}

TEST_CASE("somebody who keeps still does not become scenery, but the place they leave does") {
  Changes changes(Room().at(0));
  for (int seconds = 1; seconds < 20; ++seconds) changes.update(Room(true).at(seconds), kVisitor);
  CHECK(!changes.near(kJoints));
  CHECK(!changes.is_scenery(kJoints));
  changes.update(Room().at(20), kVisitor);
  CHECK(changes.is_scenery(kJoints));
}

TEST_CASE("the 1€ filter answers a step as its formula says, and outlives a NaN") {
  RunningFilter filter(OneEuro{1, 2});
  const auto next = [&](float value, double seconds) {
    return filter.apply({&value, 1}, seconds), value;
  };
  CHECK(next(0, 0) == 0);
  const double turn = 2 * std::numbers::pi * 0.1, speed = 10 / (1 + 1 / turn);
  CHECK(next(1, 0.1) == Approx(1 / (1 + 1 / (turn * (1 + 2 * speed)))));
  CHECK(std::isnan(next(NAN, 0.2)));
  CHECK(next(5, 0.3) == 5);
}

TEST_CASE("filtering both ways removes noise without lag") {
  std::mt19937 random(0);
  std::vector<double> times;
  std::vector<float> rows;
  for (int k = 0; k < 200; ++k) {
    times.push_back(k / 20.0);
    rows.insert(rows.end(), {float(k) / 40, random() % 2 ? 0.01f : -0.01f});
  }
  OneEuro{1, 1}.both_ways(rows, times);
  double squares = 0;
  for (std::size_t k = 40; k < 160; ++k) {
    CHECK(std::abs(rows[2 * k] - float(k) / 40) < 1e-4);
    squares += rows[2 * k + 1] * rows[2 * k + 1];
  }
  CHECK(std::sqrt(squares / 120) < 0.005);
}
