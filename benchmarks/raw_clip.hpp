#pragma once

#include <anyview/layout.hpp>
#include <filesystem>
#include <fstream>
#include <vector>

/// A file of nothing but float32 joints.
struct RawClip {
  RawClip(const char* path, const anyview::Layout& layout, double fps)
      : joints(std::filesystem::file_size(path) / sizeof(float)),
        times(joints.size() / 3 / layout.names.size()) {
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(joints.data()),
              std::streamsize(joints.size() * sizeof(float)));
    for (std::size_t k = 0; k < times.size(); ++k) times[k] = double(k) / fps;
  }

  std::vector<float> joints;
  std::vector<double> times;
};
