#include <doctest/doctest.h>

#include <future>

#include "image/sampling.hpp"
#include "made_up_networks.hpp"
#include "puppets.hpp"
#include "recognition/model_data.hpp"

using namespace anyview;
using namespace puppets;

namespace {

constexpr int kColumns = 7, kRows = 5, kStride = 40;

std::vector<float> seen(const Image& image) {
  std::vector<float> rgb(3 * kColumns * kRows);
  sample(image, {1, 0, 0, 0, 1, 0}, kColumns, kRows, {0, 255}, rgb);
  return rgb;
}

/// Padded rows whose bytes are `value(row, byte)`.
template <class Value>
std::vector<unsigned char> rows_of(Value value) {
  std::vector<unsigned char> bytes;
  for (int k = 0; k < kRows * kStride; ++k)
    bytes.push_back((unsigned char)value(k / kStride, k % kStride));
  return bytes;
}

PoseNetworks networks() {
  return PoseNetworks::from_bytes(encode(made_up::weights_file(), kWeightsFile));
}

/// The labels that end while one person plays the recording and then leaves.
std::string story() {
  const std::size_t frames = stored::Recording().times.size();
  const auto puppeteer = std::make_shared<Puppeteer>([&](double seconds) {
    return std::vector<Puppet>(frame_at(seconds) < frames, {160, 220, frame_at(seconds)});
  });
  VideoStream stream = stream_for(puppeteer);
  std::string told;
  for (std::size_t k = 0; k < 2 * (frames + 45); ++k) {
    for (const PersonUpdate& each : puppeteer->play(stream, double(k) / 30)) {
      for (const Event& event : each.update.events) {
        if (event.kind == Event::Kind::end) (told += event.segment.label) += ' ';
      }
      if (each.presence) told += each.pose ? "appeared " : "lost ";
    }
  }
  return stream.finish().empty() ? told : "somebody stayed";
}

}  // namespace

TEST_CASE("every kind of image shows the same picture, with any stride") {
  const auto rgb = rows_of([](int row, int at) { return 9 * row + at / 3 + 60 * (at % 3); });
  const auto bgr = rows_of([](int row, int at) { return 9 * row + at / 3 + 60 * (2 - at % 3); });
  const auto upended =
      rows_of([](int row, int at) { return 9 * (4 - row) + at / 3 + 60 * (at % 3); });
  const std::vector<float> truth = seen(Image::rgb(rgb.data(), kColumns, kRows, kStride));
  CHECK(truth.back() == doctest::Approx(9 * 4 + 6 + 120));
  CHECK(seen(Image::bgr(bgr.data(), kColumns, kRows, kStride)) == truth);
  CHECK(seen(Image::rgb(&upended[4 * kStride], kColumns, kRows, -kStride)) == truth);

  const auto y = rows_of([](int row, int at) { return 60 + 20 * row + at; });
  const auto u = rows_of([](int row, int at) { return 100 + row + 3 * at; });
  const auto v = rows_of([](int row, int at) { return 150 - row - 2 * at; });
  const auto uv = rows_of(
      [&](int row, int at) { return (at % 2 ? v : u)[std::size_t(row * kStride + at / 2)]; });
  const auto planar =
      seen(Image::i420(y.data(), u.data(), v.data(), kColumns, kRows, kStride, kStride));
  CHECK(seen(Image::nv12(y.data(), uv.data(), kColumns, kRows, kStride, kStride)) == planar);
  CHECK(planar[0] == doctest::Approx(1.164 * (60 - 16) + 1.596 * 22).epsilon(0.001));
  const std::vector<float> grey = seen(Image::grey(y.data(), kColumns, kRows, kStride));
  CHECK(grey.front() == doctest::Approx(60));
  CHECK(grey.back() == doctest::Approx(60 + 80 + 6));
}

TEST_CASE("images that cannot be read are refused") {
  const unsigned char pixels[12] = {};
  CHECK_THROWS_AS(Image::rgb(nullptr, 2, 2), InputError);
  CHECK_THROWS_AS(Image::rgb(pixels, 0, 2), InputError);
  CHECK_THROWS_AS(Image::rgb(pixels, 2, 2, 2), InputError);
  CHECK_THROWS_AS(Image::nv12(pixels, nullptr, 2, 2), InputError);
  LiveTracker tracker(networks());
  CHECK_THROWS_AS(tracker.push(Image::grey(pixels, 9000, 9000), 0), InputError);
  CHECK_THROWS_AS(tracker.push(Image::rgb(pixels, 2, 2), NAN), InputError);
  CHECK_NOTHROW(tracker.push(Image::rgb(pixels, 2, 2), 0));
  CHECK_THROWS_AS(tracker.push(Image::rgb(pixels, 2, 2), 0), InputError);
}

TEST_CASE("a tracker gives fingers on request") {
  LiveTracker tracker(networks(), 1, 15, true);
  const Layout& layout = tracker.layout();
  REQUIRE(layout.names.size() == 75);
  CHECK(layout.names[36] == "left_hand_thumb_ip");
  CHECK(layout.parents[54] == "right_wrist");
  CHECK(layout.parents[74] == "right_hand_pinky_dip");
  const unsigned char pixels[12] = {};
  CHECK_NOTHROW(tracker.push(Image::rgb(pixels, 2, 2), 0));
  CHECK(LiveTracker(networks()).layout().names.size() == 33);
}

TEST_CASE("a video stream tells of each action once, and of who comes and goes") {
  CHECK(story() == "appeared bow kick wave lost ");
}

TEST_CASE("two who are near each other get updates as a pair, until they are long apart") {
  const auto puppeteer = std::make_shared<Puppeteer>([](double seconds) {
    std::vector<Puppet> both{{130, 220, frame_at(seconds)}, {190, 30, frame_at(seconds) + 60}};
    both.resize(seconds < 1 ? 2 : 1);
    return both;
  });
  VideoStream stream = stream_for(puppeteer, "version2");
  std::size_t together = 0;
  for (int k = 0; k < 60; ++k) {
    for (const PersonUpdate& each : puppeteer->play(stream, k / 15.0))
      together += each.partner == 1;
  }
  CHECK(together == doctest::Approx(15 + 31).epsilon(0.03));
}

TEST_CASE("a model of another estimator is refused, and the rate of any is read") {
  const auto with_source = [](const char* json) {
    Record record = stored::model("ksc", "version3").data().record;
    record.entries["pose_source"] = Record::Texts{json};
    return VideoStream(Model::from_record(record), networks());
  };
  CHECK_THROWS_AS(with_source(R"({"estimator": {"model": "a.onnx", "name": "vnect"}})"),
                  SetupError);
  CHECK_THROWS_AS(with_source(R"({"estimator": {"model": "a", "name": "blazepose"}})"), SetupError);
  CHECK_THROWS_WITH(with_source(R"({"max_fps": -2.5})"), "max_fps must be positive");
  CHECK_NOTHROW(
      with_source(R"({"estimator": {"model": null, "name": "blazepose"}, "max_fps": null})"));
}

TEST_SUITE("threads") {
  TEST_CASE("video streams run side by side") {
    auto other = std::async(std::launch::async, story);
    CHECK(story() == other.get());

    const PoseNetworks shared = networks();
    const auto look = [&] {
      const auto pixels = rows_of([](int row, int at) { return row * at; });
      return LiveTracker(shared).push(Image::grey(pixels.data(), kStride, kRows), 0).size();
    };
    auto people = std::async(std::launch::async, look);
    CHECK(look() == people.get());
  }
}
