#include <doctest/doctest.h>

#include <future>

#include "curves/dtw.hpp"
#include "stored.hpp"
#include "support/parallel.hpp"

using namespace anyview;

TEST_SUITE("threads") {
  TEST_CASE("a batch gives the same margins on any number of threads") {
    const stored::Recording recording;
    std::vector<Clip> clips;
    for (std::size_t i = 0; i < 60; ++i) clips.push_back(recording.frames(i, i + 1));
    stored::with_every_model([&](const Model& model) {
      std::vector<float> one(clips.size() * model.labels().size()), four(one.size());
      model.margins(clips, one, 1);
      model.margins(clips, four, 4);
      CHECK(one == four);
    });
  }

  TEST_CASE("streams on many threads share one model") {
    const stored::Recording recording;
    for (const char* descriptor : stored::kDescriptors) {
      const Model model = stored::model(descriptor);
      const auto run = [&] { return segment(model, recording.whole()).at(0).score; };
      std::vector<std::future<float>> scores;
      for (int i = 0; i < 4; ++i) scores.push_back(std::async(std::launch::async, run));
      for (auto& score : scores) CHECK(score.get() == run());
    }
  }

  TEST_CASE("the nominal curve does not depend on the number of threads") {
    const stored::Recording recording;
    const Curve first{recording.joints.data(), nullptr, 10, stored::kWidth};
    std::vector<float> one(first.size()), four(one.size());
    nominal_curve(first, 12, 5, 1, one.data());
    nominal_curve(first, 12, 5, 4, four.data());
    CHECK(one == four);
  }

  TEST_CASE("of several failing tasks, the first is reported") {
    const auto task = [](std::size_t i) {
      if (i >= 50'000) throw InputError(std::to_string(i));
    };
    CHECK_THROWS_WITH(parallel_for(100'000, 4, task), "50000");
  }
}
