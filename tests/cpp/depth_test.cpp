#include <doctest/doctest.h>

#include "recognition/model_data.hpp"
#include "stored.hpp"

using namespace anyview;

namespace {

Model flat_model() {
  Record record = stored::model("relational").data().record;
  record.entries["dimensions"] = Record::Integers{2};
  return Model::from_record(record);
}

/// x right and y down, and then a confidence if there are three columns.
std::vector<float> pixels_of(std::span<const float> joints, int columns) {
  std::vector<float> pixels;
  for (std::size_t i = 0; i < joints.size(); i += 3) {
    pixels.insert(pixels.end(), {640 + 300 * joints[i], 600 - 300 * joints[i + 1]});
    if (columns == 3) pixels.push_back(i % 2 ? 0.9f : 0.8f);
  }
  return pixels;
}

}  // namespace

TEST_CASE("only a model of keypoints takes them, with or without confidence") {
  const stored::Recording recording;
  const Clip bow = recording.bow();
  const Model flat = flat_model(), solid = stored::model("relational");
  CHECK(flat.dimensions() == 2);
  for (const int columns : {2, 3}) {
    const std::vector<float> pixels = pixels_of(bow.joints, columns);
    const auto first = std::span(pixels).first(columns * stored::kJoints);
    CHECK(flat.recognize({pixels, bow.times}).score ==
          doctest::Approx(flat.recognize(bow).score).epsilon(1e-2));
    CHECK(Stream(flat).push(first, 0).status == Status::too_short);
    CHECK_THROWS_AS(solid.recognize({pixels, bow.times}), InputError);
    CHECK_THROWS_AS(Stream(solid).push(first, 0), InputError);
  }
}
