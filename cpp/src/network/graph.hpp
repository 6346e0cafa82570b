#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "kernels/layers.hpp"
#include "support/record.hpp"

namespace anyview {

struct TensorShape {
  int height = 0, width = 0, channels = 0;

  std::size_t pixels() const { return std::size_t(height) * std::size_t(width); }
  std::size_t size() const { return pixels() * std::size_t(channels); }
  int padded_channels() const;
  bool operator==(const TensorShape&) const = default;
};

/// A network as a weights file describes it, checked so that running it is safe and bounded.
struct Graph {
  /// Tensor 0 is the picture, and layer i makes tensor i + 1.
  struct Layer {
    kernels::LayerKind kind;
    std::vector<int> inputs;
    float low, high;  ///< The output is clamped to this range, so it is always finite.
    int size, stride;
    std::array<int, 4> pads;  ///< top, left, bottom, right
    std::size_t first_weight = 0, weight_count = 0, first_bias = 0, bias_count = 0;
  };
  /// A tensor's values, channel after channel if `planar`, or else pixel after pixel.
  struct Part {
    int tensor;
    bool planar;
  };
  struct Output {
    std::vector<std::size_t> shape;
    std::size_t size = 1;
    std::vector<Part> parts;
  };

  /// Takes the entries whose names start with `prefix` out of the record. Throws InputError.
  Graph(Record& record, const std::string& prefix);

  /// As [output][input][row][column].
  std::vector<float> weights_of(const Layer& layer) const;
  std::span<const float> biases_of(const Layer& layer) const;

  std::vector<TensorShape> tensors;
  std::vector<Layer> layers;
  std::vector<Output> outputs;

 private:
  void append(std::span<const std::int32_t> fields);
  void require_bounded() const;
  void read_outputs(std::span<const std::int32_t> shapes, std::span<const std::int32_t> parts);
  void take_numbers(Record& record, const std::string& prefix);

  Record::Entry weights_;  ///< Floats, or two half floats in each integer.
  Record::Floats biases_;
};

}  // namespace anyview
