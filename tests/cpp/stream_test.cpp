#include <doctest/doctest.h>

#include "stored.hpp"

using namespace anyview;

TEST_CASE("a recording is cut into its actions") {
  const stored::Recording recording;
  stored::with_every_model([&](const Model& model) {
    std::string found;
    for (const Segment& action : segment(model, recording.whole())) (found += action.label) += ' ';
    CHECK(found == "bow kick wave ");
  });
}

TEST_CASE("a refused push leaves the stream as it was") {
  const stored::Recording recording;
  Stream stream(stored::model("ksc"));
  CHECK(stream.push({}, 5).status == Status::nobody);
  CHECK_THROWS_AS(stream.push(recording.frames(0, 1).joints, 4), InputError);
  CHECK_THROWS_AS(stream.push(recording.frames(0, 2).joints, 9), InputError);
  CHECK(stream.push(recording.frames(0, 1).joints, 6).status == Status::too_short);
}

TEST_CASE("milliseconds are refused unless they are confirmed as seconds") {
  stored::Recording recording;
  for (double& time : recording.times) time *= 1000;
  const Model model = stored::model("ksc");
  Clip clip = recording.bow();
  CHECK_THROWS_AS(model.recognize(clip), InputError);
  CHECK_THROWS_AS(segment(model, clip), InputError);
  clip.sparse = true;
  CHECK_NOTHROW(model.recognize(clip));
}
