#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "stored.hpp"

using namespace anyview;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

TEST_CASE("every instruction set recognises the bow with the same score") {
  const stored::Recording recording;
  for (const char* descriptor : stored::kDescriptors) {
    const Model model = stored::model(descriptor);
    use_isa("baseline");
    const Result expected = model.recognize(recording.bow());
    CHECK(expected.label == "bow");
    for (const auto isa : supported_isas()) {
      use_isa(isa);
      CHECK(model.recognize(recording.bow()).score ==
            doctest::Approx(expected.score).epsilon(1e-3));
    }
  }
}

TEST_CASE("clips of any length, with holes and doubts, give a probability") {
  stored::Recording recording;
  std::mt19937 random(0);
  std::vector<float> confidence(recording.joints.size() / 3);
  for (float& value : confidence) value = float(random() % 3) / 2;
  for (float& value : recording.joints) value = random() % 20 ? value : kNan;
  stored::with_every_model([&](const Model& model) {
    for (const std::size_t frames : {1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 100}) {
      Clip clip = recording.frames(0, frames);
      clip.confidence = std::span(confidence).first(frames * stored::kJoints);
      const float score = model.recognize(clip).score;
      CHECK((score >= 0 && score <= 1));
    }
  });
}

TEST_CASE("every label has a score, and none is above that of the closest") {
  const stored::Recording recording;
  stored::with_every_model([&](const Model& model) {
    std::vector<float> scores(model.labels().size());
    const Result result = model.recognize(recording.bow(), scores);
    CHECK(result.score == model.recognize(recording.bow()).score);
    CHECK(scores[result.closest] == result.score);
    std::ranges::sort(scores, std::greater());
    CHECK((scores[1] > 0 && scores[1] < result.score / 2));
    CHECK_THROWS_AS(model.recognize(recording.bow(), {}), InputError);
  });
}

TEST_CASE("bad clips throw") {
  const Model model = stored::model("ksc");
  stored::Recording recording;
  CHECK_THROWS_AS(model.recognize({}), InputError);
  CHECK_THROWS_AS(model.recognize({recording.joints, recording.bow().times}), InputError);
  CHECK_THROWS_AS(model.recognize({recording.joints, recording.times, recording.joints}),
                  InputError);
  const Clip clip = recording.bow();
  CHECK_THROWS_AS(model.margins({&clip, 1}, {}), InputError);
  recording.joints.back() = std::numeric_limits<float>::infinity();
  CHECK_THROWS_AS(model.recognize(recording.whole()), InputError);
  recording.joints.assign(recording.joints.size(), kNan);
  CHECK_THROWS_AS(model.recognize(recording.whole()), NoPersonError);
}

TEST_CASE("a model is written as it was read, and keeps a new threshold") {
  std::ifstream file(stored::kFolder / "relational.anyview", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const Model model = Model::from_bytes(bytes);
  CHECK(model.to_bytes() == bytes);
  const Model strict = Model::from_bytes(model.with_threshold(1).to_bytes());
  CHECK(strict.recognize(stored::Recording().bow()).status == Status::unknown);
}
