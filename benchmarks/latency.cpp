// Times `recognize` from C++. sizes.py runs it beside the same call from Python.
//
//     latency MODEL CLIP
//
// CLIP is raw float32 joints at 15 frames a second. It prints the score, then the microseconds.

#include <anyview/anyview.hpp>
#include <cstdio>
#include <fstream>

#include "timer.hpp"

int main(int count, char** arguments) {
  if (count != 3) return std::puts("usage: latency MODEL CLIP"), 2;
  const auto model = anyview::Model::load(arguments[1]);
  std::vector<float> joints(std::filesystem::file_size(arguments[2]) / sizeof(float));
  std::ifstream(arguments[2], std::ios::binary)
      .read(reinterpret_cast<char*>(joints.data()), std::streamsize(joints.size() * sizeof(float)));
  std::vector<double> times(joints.size() / 3 / model.layout().names.size());
  for (std::size_t k = 0; k < times.size(); ++k) times[k] = double(k) / 15;
  const auto recognize = [&] { return model.recognize({joints, times}).score; };
  std::printf("%f %f\n", recognize(), microseconds(recognize));
}
