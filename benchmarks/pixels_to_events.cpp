// Times a VideoStream on raw I420 frames of 1280 x 720, at 15 a second. pixels_to_events.py runs
// it. Arguments: the model, the weights and the frames.

#include <algorithm>
#include <anyview/anyview.hpp>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <thread>

namespace {

constexpr int kWidth = 1280, kHeight = 720, kLuma = kWidth * kHeight;

template <class Call>
double milliseconds(Call call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// Linux's own figure. That of getrusage would include the parent's memory.
double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes / 1000;
}

/// The milliseconds of each push. Frames are read one by one, as a camera would give them.
std::vector<double> watch(anyview::VideoStream stream, const char* path, std::size_t* seen = {}) {
  std::vector<double> times;
  std::vector<char> frame(kLuma * 3 / 2);
  const auto image =
      anyview::Image::i420(&frame[0], &frame[kLuma], &frame[kLuma * 5 / 4], kWidth, kHeight);
  for (std::ifstream file(path, std::ios::binary);
       file.read(frame.data(), std::streamsize(frame.size()));) {
    times.push_back(milliseconds([&] {
      const auto updates = stream.push(image, double(times.size()) / 15);
      if (seen) *seen += std::ranges::any_of(updates, [](const auto& each) { return each.pose; });
    }));
  }
  return times;
}

}  // namespace

int main(int, char** arguments) {
  std::optional<anyview::Model> model;
  std::optional<anyview::PoseNetworks> networks;
  const auto stream = [&] { return anyview::VideoStream(*model, *networks); };
  const double loading = milliseconds([&] {
    model = anyview::Model::load(arguments[1]);
    networks = anyview::PoseNetworks::load(arguments[2]);
    stream();
  });
  std::size_t seen = 0;
  std::vector<double> times = watch(stream(), arguments[3], &seen);
  const double megabytes = peak_megabytes();
  const double first = times.front();
  std::ranges::sort(times);

  const auto run = [&] { watch(stream(), arguments[3]); };
  const double in_turn = milliseconds([&] { run(), run(); });
  const double at_once = milliseconds([&] {
    const std::jthread other(run);
    run();
  });
  std::printf("%f %f %f %f %f %f %f\n", double(seen) / double(times.size()),
              times[times.size() / 2], times[times.size() * 99 / 100], loading, first, megabytes,
              in_turn / at_once);
}
