// Times counting with no model from C++. repetitions.py runs it beside the same from Python.
//
//     count_speed MODEL CLIP
//
// CLIP is raw float32 joints in the model's layout, at 30 frames a second. It prints the number of
// repetitions, the seconds for the whole clip, and the seconds of the slowest push in 10,000.

#include <algorithm>
#include <anyview/anyview.hpp>
#include <chrono>
#include <cstdio>

#include "raw_clip.hpp"

template <class Call>
double seconds_of(Call call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main(int count, char** arguments) {
  if (count != 3) return std::puts("usage: count_speed MODEL CLIP"), 2;
  const anyview::Layout layout = anyview::Model::load(arguments[1]).layout();
  const RawClip clip(arguments[2], layout, 30);
  std::size_t found = 0;
  const double whole = seconds_of([&] {
    for (const auto& set : anyview::count(layout, {clip.joints, clip.times})) found += set.size();
  });

  anyview::Counter counter(layout);
  const std::size_t width = 3 * layout.names.size();
  std::vector<double> pushes;
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const auto joints = std::span(clip.joints).subspan(k * width, width);
    pushes.push_back(seconds_of([&] { counter.push(joints, clip.times[k]); }));
  }
  std::ranges::sort(pushes);
  std::printf("%zu %g %g\n", found, whole, pushes[pushes.size() * 9999 / 10000]);
}
