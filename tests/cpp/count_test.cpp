#include <doctest/doctest.h>

#include "exercise.hpp"

using namespace anyview;
using Counts = std::vector<std::size_t>;

TEST_CASE("each repetition is found with its times and its extent") {
  const auto sets = Exercise().stay(1).lift(3).lift(1, 0.7).lift(2).stay(1).sets();
  REQUIRE(sets.size() == 1);
  REQUIRE(sets[0].size() == 6);
  for (std::size_t i = 0; i < 6; ++i) {
    const Repetition& each = sets[0][i];
    CHECK(each.number == i + 1);
    CHECK(std::abs(each.start - double(2 * i + 1)) < 0.2);
    CHECK(std::abs(each.turn - double(2 * i + 2)) < 0.1);
    CHECK(std::abs(each.end - double(2 * i + 3)) < 0.2);
    CHECK(std::abs(each.extent - (i == 3 ? 0.7 : 1)) < 0.03);
  }
}

TEST_CASE("one movement is no set, and a third of the way is no repetition") {
  CHECK(Exercise().stay(100).counts().empty());
  CHECK(Exercise().stay(1).lift(1).stay(1).counts().empty());
  CHECK(Exercise().lift(2).counts() == Counts{2});
  CHECK(Exercise().lift(3).lift(2, 0.33).lift(3).counts() == Counts{6});
}

TEST_CASE("only a rest that is unusual for a set ends it") {
  CHECK(Exercise().lift(4).stay(30).lift(3).counts() == Counts{4, 3});
  CHECK(Exercise().lift(4, 1, 10).counts() == Counts{4});
  CHECK(Exercise().lift(1).stay(30).lift(1).stay(30).lift(1).counts() == Counts{3});
}

TEST_CASE("a set may be far longer than the counter's memory") {
  CHECK(Exercise().lift(500).counts() == Counts{500});
}

TEST_CASE("a counter reports each repetition soon after it, and is as new after finishing") {
  const Exercise exercise = Exercise().lift(6).stay(12);
  Counter counter(Exercise::kLayout);
  for (int run = 0; run < 2; ++run) {
    std::size_t reported = 0, count = 0;
    for (std::size_t k = 0; k < exercise.times.size(); ++k) {
      const Tally tally = counter.push(exercise.frame(k), exercise.times[k]);
      for (const Repetition& each : tally.repetitions) {
        CHECK(each.number == ++reported);
        if (each.number > 2) CHECK(exercise.times[k] - each.end < 0.5);
      }
      count = tally.count;
      if (exercise.times[k] < 20) CHECK(count == reported);
    }
    CHECK(reported == 6);
    CHECK(count == 0);
    CHECK(counter.finish().repetitions.empty());
  }
}

TEST_CASE("2D keypoints are counted, and a joint that comes and goes is no movement") {
  const Exercise lifts = Exercise().lift(5);
  std::vector<float> flat;
  for (std::size_t i = 0; i < lifts.joints.size(); ++i) {
    if (i % 3 < 2) flat.push_back(200 * lifts.joints[i]);
  }
  CHECK(count(Exercise::kLayout, {flat, lifts.times}).at(0).size() == 5);

  Exercise still = Exercise().stay(20);
  for (std::size_t k = 0; k < still.times.size(); ++k) {
    if (k / 30 % 2) still.joints[Exercise::kWidth * k + 12] = NAN;
  }
  CHECK(still.counts().empty());
}

TEST_CASE("a counter refuses what is no skeleton or no time") {
  const Exercise exercise = Exercise().lift(1);
  Counter counter(Exercise::kLayout);
  counter.push(exercise.frame(0), 5);
  CHECK_THROWS_AS(counter.push(exercise.frame(1), 4), InputError);
  CHECK_THROWS_AS(counter.push(exercise.frame(1), NAN), InputError);
  CHECK_THROWS_AS(counter.push(exercise.frame(1).first(14), 9), InputError);
  CHECK_THROWS_AS(counter.push(exercise.frame(1), 9, exercise.frame(1)), InputError);
  CHECK_NOTHROW(counter.push(exercise.frame(1), 6));
  CHECK_THROWS_AS(count(Exercise::kLayout, {{}, {}}), InputError);
  CHECK_THROWS_AS(count(Exercise::kLayout, {exercise.frame(0), exercise.times}), InputError);
}
