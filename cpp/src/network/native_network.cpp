#include "network/native_network.hpp"

#include <algorithm>
#include <map>

#include "support/require.hpp"

namespace anyview {

using namespace kernels;

namespace {

constexpr std::size_t kLineFloats = kCacheLine / sizeof(float);
constexpr float kRelu6 = 6;

/// Rows that are computed in one step.
int strip_of(const TensorShape& shape) { return std::max(1, kPixelBatch / shape.width); }

/// Whether a layer reads just the rows under a window that moves down its input.
bool slides(LayerKind kind) {
  return kind <= LayerKind::add || kind == LayerKind::prelu || kind == LayerKind::widen;
}

}  // namespace

bool has_spare_adders() {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
  return __builtin_cpu_is("amd");
#else
  return false;
#endif
}

float NativeNetwork::Tensor::unit() const {
  if (format == Format::floats) return 1;
  return high / (format == Format::pixel_pairs ? kDepthwiseLevels : kInputLevels);
}

NativeNetwork::NativeNetwork(const Graph& graph, bool vnni, bool crosses)
    : tensors_{{graph.tensors[0]}}, outputs_(graph.outputs), vnni_(vnni), crosses_(crosses) {
  require(kHasLayers, "running networks needs a build with GCC or Clang");
  for (const Graph::Layer& layer : graph.layers) append(layer, graph.tensors[tensors_.size()]);
  for (const Graph::Output& output : outputs_) {
    for (const Graph::Part& part : output.parts)
      tensors_[part.tensor].is_output = true, ++tensors_[part.tensor].readers;
  }
  for (const Layer& layer : layers_) choose_format(layer);
  for (std::size_t index = 0; index < layers_.size(); ++index) pack(index, graph);
  schedule();
  allocate();
}

void NativeNetwork::append(const Graph::Layer& layer, const TensorShape& shape) {
  for (const int input : layer.inputs) ++tensors_[input].readers;
  Tensor out{shape, layer.low, layer.high, shape.height};
  // Pooling and rearranging keep the sign, which lets a pointwise layer take finer weights.
  if (layer.kind >= LayerKind::upsample && layer.kind != LayerKind::prelu) {
    out.low = std::max(out.low, tensors_[layer.inputs[0]].low);
  }
  tensors_.push_back(out);
  Layer& added = layers_.emplace_back();
  added.inputs = layer.inputs;
  added.task.kind = layer.kind;
  added.task.size = layer.size;
  added.task.stride = layer.stride;
  added.task.pad_top = layer.pads[0];
  added.task.pad_left = layer.pads[1];
}

// A tensor of a known range is written as the integers that its one reader multiplies. The stem's
// is not: BlazePose amplifies one of its channels a thousandfold, and joints would move by 6 mm.
void NativeNetwork::choose_format(const Layer& reader) {
  const int index = reader.inputs[0];
  Tensor& tensor = tensors_[index];
  if (index == 0 || !tensor.has_one_reader() || tensor.high != kRelu6) return;
  const LayerKind writer = layers_[index - 1].task.kind;
  const LayerTask& task = reader.task;
  if (writer == LayerKind::depthwise && task.kind == LayerKind::pointwise &&
      tensor.shape.pixels() > 1) {
    tensor.format = Format::blocks;
  } else if (writer == LayerKind::pointwise && task.kind == LayerKind::depthwise &&
             tensor.shape.width % 2 == 0 && (task.stride == 2 || task.pad_left == task.size / 2)) {
    tensor.format = Format::pixel_pairs;
  }
}

void NativeNetwork::pack(std::size_t index, const Graph& graph) {
  Layer& layer = layers_[index];
  const Graph::Layer& spec = graph.layers[index];
  const Tensor &in = tensors_[spec.inputs[0]], &out = tensors_[index + 1];
  const int outputs = out.shape.channels, inputs = in.shape.padded_channels();
  const std::vector<float> weights = graph.weights_of(spec);
  if (spec.kind == LayerKind::stem) {
    const int taps = stem_blocks(spec.size) * kChannelStep;
    const int lines = 3 * spec.size * stem_line(spec.size, out.shape.width);
    layer.packed = pack_pointwise(weights, outputs, taps, true, false);
    scratch_size_ = std::max<std::size_t>(scratch_size_, kPixelBatch * taps / 2 + lines);
  } else if (spec.kind == LayerKind::pointwise && in.shape.pixels() == 1) {
    // These give the answers. They cost little, and rounding in them would move joints by 2 mm.
    layer.packed = pack_floats(weights, outputs, out.shape.padded_channels());
  } else if (spec.kind == LayerKind::pointwise) {
    // In a smaller layer, taking off the excess costs more than crossing saves.
    layer.task.crossed = crosses_ && inputs >= 3 * kChannelStep && outputs > kPanel;
    layer.packed = pack_pointwise(weights, outputs, inputs, in.low < 0, layer.task.crossed);
    scratch_size_ = std::max<std::size_t>(scratch_size_, kPixelBatch * inputs / 2);
  } else if (in.format == Format::pixel_pairs) {
    layer.packed = pack_paired_depthwise(weights, spec.size, spec.stride, spec.pads[1]);
  } else if (spec.kind == LayerKind::depthwise) {
    layer.packed = pack_floats(weights, outputs, kPanel);
  }
  layer.bias.resize(round_up(outputs, kPanel));
  std::ranges::copy(graph.biases_of(spec), layer.bias.begin());
  for (float& weight : layer.packed.weights) weight *= in.unit() / out.unit();
  for (float& bias : layer.bias) bias /= out.unit();
  layer.task.low = spec.low / out.unit();
  layer.task.high = spec.high / out.unit();
}

bool NativeNetwork::is_map(const Graph::Output& output) const {
  const Graph::Part& part = output.parts.front();
  return output.parts.size() == 1 && part.planar && tensors_[part.tensor].shape.height > 1;
}

void NativeNetwork::schedule() {
  // A tensor with one reader holds only the rows under that reader's window, in whole strips.
  std::vector<bool> streamed(tensors_.size());
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const LayerTask& task = layers_[index].task;
    if (!slides(task.kind)) continue;
    for (const int input : layers_[index].inputs) {
      if (input == 0 || !tensors_[input].has_one_reader()) continue;
      Tensor& in = tensors_[input];
      const int strip = strip_of(in.shape);
      const int window = (strip_of(tensors_[index + 1].shape) - 1) * task.stride + task.size;
      in.held = std::min(in.held, task.size == 1 ? strip : round_up(window + strip - 1, strip));
      streamed[input] = true;
    }
  }
  for (const Graph::Output& output : outputs_) {
    Tensor& tensor = tensors_[output.parts.front().tensor];
    tensor.is_optional = is_map(output) && tensor.readers == 1;
  }
  for (std::size_t index = layers_.size(); index-- > 0;) {
    if (!tensors_[index + 1].is_optional || layers_[index].task.size > 1) continue;
    for (const int input : layers_[index].inputs) tensors_[input].is_optional = streamed[input];
  }
  std::vector<int> done(tensors_.size());
  done[0] = tensors_[0].shape.height;
  for (const bool late : {false, true}) {
    first_late_step_ = steps_.size();
    for (int index = 1; index < int(tensors_.size()); ++index) {
      const Tensor& tensor = tensors_[index];
      if (!streamed[index] && tensor.is_optional == late) demand(index, tensor.shape.height, done);
    }
  }
}

void NativeNetwork::demand(int tensor, int rows, std::vector<int>& done) {
  const TensorShape shape = tensors_[tensor].shape;
  while (done[tensor] < std::min(rows, shape.height)) {
    const Layer& layer = layers_[tensor - 1];
    const int last = std::min(done[tensor] + strip_of(shape), shape.height);
    for (const int input : layer.inputs) {
      demand(input, (last - 1) * layer.task.stride - layer.task.pad_top + layer.task.size, done);
    }
    steps_.push_back({tensor - 1, done[tensor], last});
    done[tensor] = last;
  }
}

// Each tensor takes the lowest free place, so that the same memory is used again while it is warm.
void NativeNetwork::allocate() {
  std::vector<std::size_t> last_use(tensors_.size());
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    last_use[steps_[step].layer + 1] = step;
    for (const int input : layers_[steps_[step].layer].inputs) last_use[input] = step;
  }
  std::map<std::size_t, std::pair<std::size_t, int>> taken;  // start: end, tensor
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    if (steps_[step].first > 0) continue;
    std::erase_if(taken, [&](const auto& place) {
      const int holder = place.second.second;
      return last_use[holder] < step && !tensors_[holder].is_output;
    });
    Tensor& tensor = tensors_[steps_[step].layer + 1];
    const std::size_t row = std::size_t(tensor.shape.width) * tensor.shape.padded_channels();
    const std::size_t words = tensor.held * row / (tensor.format == Format::floats ? 1 : 2);
    const std::size_t size = (words / kLineFloats + 1) * kLineFloats;
    for (const auto& [start, place] : taken) {
      if (tensor.offset + size <= start) break;
      tensor.offset = place.first;
    }
    taken[tensor.offset] = {tensor.offset + size, steps_[step].layer + 1};
    workspace_size_ = std::max(workspace_size_, tensor.offset + size);
  }
}

void NativeNetwork::run(std::span<const float> pictures, const TensorShape& shape, Outputs& outputs,
                        const Wanted& wanted) const {
  require(shape == tensors_[0].shape && pictures.size() % shape.size() == 0,
          "the pictures do not have the size that the network takes");
  thread_local AlignedVector<float> memory;
  // A kernel may read one vector past the end.
  memory.resize(std::max(memory.size(), workspace_size_ + scratch_size_ + kLineFloats));
  const std::size_t count = pictures.size() / shape.size();
  outputs.resize(outputs_.size());
  for (std::size_t k = 0; k < outputs.size(); ++k) outputs[k].resize(count * outputs_[k].size);
  const auto [isa, run_rows] = dispatch([]<Isa I> { return std::pair(I, &run_layer<I>); });
  for (std::size_t n = 0; n < count; ++n) {
    const auto tasks = tasks_for(&pictures[n * shape.size()], memory.data(), isa);
    const auto wants = [&](int row) { return !wanted || wanted(outputs, n, row); };
    for (const bool late : {false, true}) {
      const std::span steps(steps_);
      for (const auto& [layer, first, last] :
           late ? steps.subspan(first_late_step_) : steps.first(first_late_step_)) {
        bool needed = !tensors_[layer + 1].is_optional;
        for (int row = first; row < last && !needed; ++row) needed = wants(row);
        if (needed) run_rows(tasks[layer], first, last);
      }
      for (std::size_t k = 0; k < outputs.size(); ++k) {
        if (is_map(outputs_[k]) != late) continue;
        float* out = outputs[k].data() + n * outputs_[k].size;
        for (const Graph::Part& part : outputs_[k].parts) {
          for (int row = 0; row < tensors_[part.tensor].shape.height; ++row) {
            if (!late || wants(row)) copy_row(part, row, memory.data(), out);
          }
          out += tensors_[part.tensor].shape.size();
        }
      }
    }
  }
}

void NativeNetwork::copy_row(const Graph::Part& part, int row, const float* workspace,
                             float* out) const {
  const TensorShape& shape = tensors_[part.tensor].shape;
  const std::size_t pixel_step = part.planar ? 1 : shape.channels;
  const std::size_t channel_step = part.planar ? shape.pixels() : 1;
  const std::size_t first = std::size_t(row) * shape.width, stride = shape.padded_channels();
  const float* in = workspace + tensors_[part.tensor].offset;
  for (std::size_t pixel = first; pixel < first + shape.width; ++pixel) {
    for (int c = 0; c < shape.channels; ++c) {
      out[pixel * pixel_step + c * channel_step] = in[pixel * stride + c];
    }
  }
}

std::span<const LayerTask> NativeNetwork::tasks_for(const float* picture, float* workspace,
                                                    Isa isa) const {
  const auto rows = [&](int index) {
    const Tensor& tensor = tensors_[index];
    const TensorShape& shape = tensor.shape;
    float* data = index == 0 ? const_cast<float*>(picture) : workspace + tensor.offset;
    return Rows{data,        shape.height,  shape.width,   shape.padded_channels(),
                tensor.held, tensor.format, shape.channels};
  };
  thread_local std::vector<LayerTask> tasks;
  tasks.clear();
  for (const Layer& layer : layers_) {
    LayerTask& task = tasks.emplace_back(layer.task);
    task.bias = layer.bias.data();
    task.weights = layer.packed.weights.data();
    task.pairs = layer.packed.pairs.data();
    task.scratch = workspace + workspace_size_;
    task.vnni = vnni_ && has_vnni(isa);
    task.input = rows(layer.inputs.front());
    task.other = rows(layer.inputs.back());
    task.output = rows(int(tasks.size()));
  }
  return tasks;
}

}  // namespace anyview
