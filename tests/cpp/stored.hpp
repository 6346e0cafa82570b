#pragma once

#include <anyview/anyview.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

/// The mannequin models of tests/models, and a recording of a bow, a kick and a wave.
namespace stored {

inline const std::filesystem::path kFolder = std::filesystem::path(MODELS) / "version1";
inline constexpr const char* kDescriptors[] = {"ksc", "larp", "relational"};
inline constexpr std::size_t kJoints = 15, kWidth = 3 * kJoints;

inline anyview::Model model(const std::string& descriptor, const char* version = "version1") {
  return anyview::Model::load(kFolder.parent_path() / version / (descriptor + ".anyview"));
}

struct Recording {
  Recording() : joints(std::filesystem::file_size(kFolder / "recording.f32") / sizeof(float)) {
    std::ifstream(kFolder / "recording.f32", std::ios::binary)
        .read(reinterpret_cast<char*>(joints.data()),
              std::streamsize(joints.size() * sizeof(float)));
    for (std::size_t k = 0; k < joints.size() / kWidth; ++k) times.push_back(double(k) / 15);
  }

  anyview::Clip frames(std::size_t first, std::size_t count) const {
    return {std::span(joints).subspan(first * kWidth, count * kWidth),
            std::span(times).subspan(first, count)};
  }
  anyview::Clip whole() const { return {joints, times}; }
  anyview::Clip bow() const { return frames(12, 36); }

  std::vector<float> joints;
  std::vector<double> times;
};

/// Runs `check` with each descriptor's model of each version, on each instruction set.
template <class Check>
void with_every_model(Check check) {
  for (const auto isa : anyview::supported_isas()) {
    anyview::use_isa(isa);
    for (const char* descriptor : kDescriptors) {
      for (const char* version : {"version1", "version2", "version3"})
        check(model(descriptor, version));
    }
  }
}

}  // namespace stored
