#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/layers.hpp"
#include "network/packing.hpp"

namespace anyview {

/// One layer as a model file describes it. Tensor 0 is the image; layer i makes tensor i + 1.
struct LayerSpec {
  kernels::LayerKind kind{};
  std::vector<int> inputs;
  float low = 0, high = 0;
  int size = 1, stride = 1;
  std::array<int, 4> pads{};   ///< top, left, bottom, right
  std::vector<float> weights;  ///< [output][input][row][column]
  std::vector<float> bias;
};

struct TensorShape {
  int height = 0, width = 0, channels = 0;

  int padded_channels() const;
  std::size_t row_size() const { return std::size_t(width) * std::size_t(padded_channels()); }
};

/// The convolutional part of a pose network on one CPU thread.
///
/// The wide tensors around a depthwise layer are made a few rows at a time and stay in the cache.
class Backbone {
 public:
  Backbone(TensorShape image, const std::vector<LayerSpec>& layers, std::vector<int> outputs);

  TensorShape image_shape() const { return tensors_[0].shape; }
  std::vector<TensorShape> output_shapes() const;

  /// From a planar image to outputs with their padded channels last. Safe to call concurrently.
  /// `vnni` allows that instruction where the processor has it, and does not change the result.
  void run(const float* image, std::span<float* const> outputs, bool vnni) const;

 private:
  struct Layer {
    kernels::LayerTask task{};
    std::vector<int> inputs;
    AlignedVector<float> bias;
    PackedWeights packed;
  };
  struct Tensor {
    TensorShape shape;
    float low = 0, high = 0;
    int held = 0;
    std::size_t offset = 0;
    int readers = 0;
    kernels::Format format = kernels::Format::floats;

    /// The value that a stored 1 stands for.
    float unit() const;
  };
  struct Step {
    int layer, first, last;
  };

  void append(const LayerSpec& spec);
  void choose_format(const Layer& reader);
  void pack(std::size_t index, const LayerSpec& spec);
  void schedule();
  void demand(int tensor, int rows, std::vector<int>& done);
  void allocate();

  std::vector<Layer> layers_;
  std::vector<Tensor> tensors_;
  std::vector<int> outputs_;
  std::vector<Step> steps_;
  std::size_t workspace_size_ = 0, scratch_size_ = 0;
};

}  // namespace anyview
