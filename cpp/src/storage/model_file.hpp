#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "anyview/limits.hpp"
#include "support/record.hpp"

// The format is set out in docs/model-file.md.
namespace anyview {

struct FileKind {
  std::string_view name, magic;
  std::uint32_t newest_version;
  std::size_t max_bytes;
  std::string_view too_large;
};

inline constexpr FileKind kModelFile{"model file",
                                     {"ANYVIEW\0", 8},
                                     Record::kNewestVersion,
                                     limits::kModelBytes,
                                     "a model may take at most 2 GiB"};

/// Each network has these entries, after "detector.", "landmarks.", "hand." or "palm.". Tensor 0 is
/// the picture, and layer i makes tensor i + 1.
///
/// - picture: its rows and columns.
/// - layers: 11 integers each. They are a kind, as in kernels/layers.hpp; two input tensors; the
///   activation (0 none, 1 ReLU, 2 ReLU6); channels; the window's size and stride; and its padding
///   at the top, left, bottom and right.
/// - weights: those of each layer in turn, as output x input x row x column. They are float32, or
///   two half floats in each int32.
/// - biases: those of each layer in turn. A PReLU has its slopes here.
/// - shapes: three sizes for each output, ending in zeros if it has fewer axes.
/// - parts: the tensors that fill the outputs in turn, each followed by 1 if its channels come
///   first, or else by 0.
///
/// A network must have the picture and outputs that its decoder expects, and at most 1,024 layers,
/// 134 million values and 8.6 billion operations.
inline constexpr FileKind kWeightsFile{"weights file", "ANYVIEWW", 1, std::size_t{1} << 28,
                                       "a weights file may take at most 256 MiB"};

std::string encode(const Record& record, const FileKind& kind = kModelFile);

Record decode(std::string_view bytes, const FileKind& kind = kModelFile);

Record read_file(const std::filesystem::path& path, const FileKind& kind);

inline Record read_model_file(const std::filesystem::path& path) {
  return read_file(path, kModelFile);
}

}  // namespace anyview
