#pragma once

#include <span>
#include <vector>

#include "network/graph.hpp"
#include "network/network.hpp"
#include "network/packing.hpp"

namespace anyview {

/// Whether this processor can add vectors while its multipliers are busy, so that crossing pays.
bool has_spare_adders();

/// A whole network in the core's kernels, on the caller's thread.
///
/// The wide tensors around a depthwise layer are made a few rows at a time and stay in the cache.
class NativeNetwork : public Network {
 public:
  /// `vnni` allows that instruction where the processor has it, and `crosses` trades products for
  /// sums (see kernels/layer_dense.hpp). Neither changes the result.
  explicit NativeNetwork(const Graph& graph, bool vnni = true, bool crosses = has_spare_adders());

  const std::vector<Graph::Output>& output_layouts() const { return outputs_; }

  void run(std::span<const float> pictures, int side, Outputs& outputs) const override {
    run(pictures, {side, side, 3}, outputs);
  }
  void run_partly(std::span<const float> pictures, int side, Outputs& outputs,
                  const Wanted& wanted) const override {
    run(pictures, {side, side, 3}, outputs, wanted);
  }
  void run(std::span<const float> pictures, const TensorShape& shape, Outputs& outputs,
           const Wanted& wanted = {}) const;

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
    int readers = 0;  ///< Layers and outputs.
    bool is_output = false;
    /// Each row serves only the same row of a map.
    bool is_optional = false;
    kernels::Format format = kernels::Format::floats;

    bool has_one_reader() const { return readers == 1 && !is_output; }
    /// The value that a stored 1 stands for.
    float unit() const;
  };
  struct Step {
    int layer, first, last;
  };

  void append(const Graph::Layer& layer, const TensorShape& shape);
  void choose_format(const Layer& reader);
  void pack(std::size_t index, const Graph& graph);
  bool is_map(const Graph::Output& output) const;
  void schedule();
  void demand(int tensor, int rows, std::vector<int>& done);
  void allocate();
  /// Valid until this thread's next call.
  std::span<const kernels::LayerTask> tasks_for(const float* picture, float* workspace,
                                                Isa isa) const;
  void copy_row(const Graph::Part& part, int row, const float* workspace, float* out) const;

  std::vector<Layer> layers_;
  std::vector<Tensor> tensors_;
  std::vector<Graph::Output> outputs_;
  std::vector<Step> steps_;
  /// The steps from here on serve only maps.
  std::size_t first_late_step_ = 0;
  std::size_t workspace_size_ = 0, scratch_size_ = 0;
  bool vnni_, crosses_;
};

}  // namespace anyview
