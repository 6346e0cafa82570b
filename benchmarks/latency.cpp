// Times `recognize` from C++. sizes.py runs it beside the same call from Python.
//
//     latency MODEL CLIP
//
// CLIP is raw float32 joints at 15 frames a second. It prints the score, then the microseconds.

#include <anyview/anyview.hpp>
#include <cstdio>

#include "raw_clip.hpp"
#include "timer.hpp"

int main(int count, char** arguments) {
  if (count != 3) return std::puts("usage: latency MODEL CLIP"), 2;
  const auto model = anyview::Model::load(arguments[1]);
  const RawClip clip(arguments[2], model.layout(), 15);
  const auto recognize = [&] { return model.recognize({clip.joints, clip.times}).score; };
  std::printf("%f %f\n", recognize(), microseconds(recognize));
}
