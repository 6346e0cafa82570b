#include "network/backbone.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/require.hpp"

namespace anyview {

using namespace kernels;

namespace {

constexpr int kMaxSide = 1024, kMaxChannels = 4096;
constexpr std::size_t kLineFloats = kCacheLine / sizeof(float);

void expect(bool holds) { require(holds, "the network has a layer that does not fit its input"); }

void check(const TensorShape& shape) {
  expect(std::min({shape.height, shape.width, shape.channels}) > 0 &&
         std::max(shape.height, shape.width) <= kMaxSide && shape.channels <= kMaxChannels);
}

int round_up(int value, int step) { return (value + step - 1) / step * step; }

/// Rows that are computed in one step.
int strip_of(const TensorShape& shape) { return std::max(1, kPixelBatch / shape.width); }

TensorShape convolved(const TensorShape& in, const LayerSpec& spec) {
  expect(spec.size >= 1 && spec.size <= 7 && (spec.stride == 1 || spec.stride == 2));
  expect(std::ranges::all_of(spec.pads, [&](int pad) { return pad >= 0 && pad < spec.size; }));
  const int height = in.height + spec.pads[0] + spec.pads[2] - spec.size;
  const int width = in.width + spec.pads[1] + spec.pads[3] - spec.size;
  const std::size_t inputs = spec.kind == LayerKind::depthwise ? 1 : in.channels;
  expect(height >= 0 && width >= 0 &&
         spec.weights.size() == spec.bias.size() * inputs * spec.size * spec.size);
  return {height / spec.stride + 1, width / spec.stride + 1, int(spec.bias.size())};
}

}  // namespace

int TensorShape::padded_channels() const { return round_up(channels, kChannelStep); }

float Backbone::Tensor::unit() const {
  if (format == Format::floats) return 1;
  return high / (format == Format::pixel_pairs ? kDepthwiseLevels : kInputLevels);
}

Backbone::Backbone(TensorShape image, const std::vector<LayerSpec>& layers,
                   std::vector<int> outputs)
    : tensors_{{image}}, outputs_(std::move(outputs)) {
  require(kHasLayers, "this build has no backbone");
  check(image);
  for (const LayerSpec& spec : layers) append(spec);
  for (const int output : outputs_) {
    expect(output > 0 && output < int(tensors_.size()) &&
           std::ranges::count(outputs_, output) == 1);
    ++tensors_[output].readers;
  }
  for (const Layer& layer : layers_) choose_format(layer);
  for (std::size_t index = 0; index < layers.size(); ++index) pack(index, layers[index]);
  schedule();
  allocate();
}

void Backbone::append(const LayerSpec& spec) {
  expect(spec.inputs.size() == (spec.kind == LayerKind::add ? 2u : 1u));
  for (const int input : spec.inputs) {
    expect(input >= 0 && input < int(tensors_.size()) &&
           (input == 0) == (spec.kind == LayerKind::stem));
    ++tensors_[input].readers;
  }
  const Tensor in = tensors_[spec.inputs[0]];
  Tensor out{in.shape, spec.low, spec.high};
  Layer layer{{}, spec.inputs, {spec.bias.begin(), spec.bias.end()}, {}};
  switch (spec.kind) {
    case LayerKind::add: {
      const TensorShape other = tensors_[spec.inputs[1]].shape;
      expect(other.height == in.shape.height && other.width == in.shape.width &&
             other.channels == in.shape.channels);
      break;
    }
    case LayerKind::upsample:
      out = {{in.shape.height * 2, in.shape.width * 2, in.shape.channels}, in.low, in.high};
      break;
    case LayerKind::max_pool:
      out = {{in.shape.height / 2, in.shape.width / 2, in.shape.channels}, in.low, in.high};
      break;
    default:
      out.shape = convolved(in.shape, spec);
  }
  check(out.shape);
  layer.bias.resize(round_up(out.shape.channels, kPanel));
  expect(spec.kind != LayerKind::pointwise || (spec.size == 1 && spec.stride == 1));
  expect(spec.kind != LayerKind::depthwise ||
         ((spec.size == 3 || spec.size == 5) && out.shape.channels == in.shape.channels));
  expect(spec.kind != LayerKind::stem || (spec.size == 3 && spec.stride == 2));
  LayerTask& task = layer.task;
  task.kind = spec.kind;
  task.size = spec.size;
  task.stride = spec.stride;
  task.pad_top = spec.pads[0];
  task.pad_left = spec.pads[1];
  out.held = out.shape.height;
  layers_.push_back(std::move(layer));
  tensors_.push_back(out);
}

// A tensor of a known range is written as the integers that its one reader multiplies. The stem's
// is not: BlazePose amplifies one of its channels a thousandfold, and joints would move by 6 mm.
void Backbone::choose_format(const Layer& reader) {
  const int index = reader.inputs[0];
  Tensor& tensor = tensors_[index];
  const bool bounded = tensor.low == 0 && tensor.high > 0 && std::isfinite(tensor.high);
  if (index == 0 || tensor.readers > 1 || !bounded) return;
  const LayerKind writer = layers_[index - 1].task.kind;
  const LayerTask& task = reader.task;
  if (writer == LayerKind::depthwise && task.kind == LayerKind::pointwise) {
    tensor.format = Format::channel_pairs;
  } else if (writer == LayerKind::pointwise && task.kind == LayerKind::depthwise &&
             tensor.shape.width % 2 == 0 && (task.stride == 2 || task.pad_left == task.size / 2)) {
    tensor.format = Format::pixel_pairs;
  }
}

void Backbone::pack(std::size_t index, const LayerSpec& spec) {
  Layer& layer = layers_[index];
  const Tensor &in = tensors_[spec.inputs[0]], &out = tensors_[index + 1];
  const int outputs = out.shape.channels, inputs = in.shape.padded_channels();
  if (spec.kind == LayerKind::stem) {
    layer.packed = pack_stem(spec.weights, outputs);
    scratch_size_ = std::max<std::size_t>(scratch_size_, 6 * in.shape.channels * out.shape.width);
  } else if (spec.kind == LayerKind::pointwise) {
    layer.packed = pack_pointwise(spec.weights, outputs, inputs, in.low < 0);
    scratch_size_ = std::max<std::size_t>(scratch_size_, kPixelBatch * inputs / 2);
  } else if (in.format == Format::pixel_pairs) {
    layer.packed =
        pack_paired_depthwise(spec.weights, spec.size, spec.stride, spec.pads[1], inputs);
  } else if (spec.kind == LayerKind::depthwise) {
    layer.packed = pack_depthwise(spec.weights, outputs, inputs);
  }
  for (float& weight : layer.packed.weights) weight *= in.unit() / out.unit();
  for (float& bias : layer.bias) bias /= out.unit();
  layer.task.low = spec.low / out.unit();
  layer.task.high = spec.high / out.unit();
}

void Backbone::schedule() {
  // A tensor with one reader holds only the rows under that reader's window, in whole strips.
  std::vector<bool> streamed(tensors_.size());
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const LayerTask& task = layers_[index].task;
    if (task.kind == LayerKind::upsample || task.kind == LayerKind::max_pool) continue;
    for (const int input : layers_[index].inputs) {
      if (input == 0 || tensors_[input].readers > 1) continue;
      Tensor& in = tensors_[input];
      const int strip = strip_of(in.shape);
      const int window = (strip_of(tensors_[index + 1].shape) - 1) * task.stride + task.size;
      in.held = std::min(in.held, task.size == 1 ? strip : round_up(window + strip - 1, strip));
      streamed[input] = true;
    }
  }
  std::vector<int> done(tensors_.size());
  done[0] = tensors_[0].shape.height;
  for (int tensor = 1; tensor < int(tensors_.size()); ++tensor) {
    if (!streamed[tensor]) demand(tensor, tensors_[tensor].shape.height, done);
  }
}

void Backbone::demand(int tensor, int rows, std::vector<int>& done) {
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
void Backbone::allocate() {
  std::vector<std::size_t> last_use(tensors_.size());
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    last_use[steps_[step].layer + 1] = step;
    for (const int input : layers_[steps_[step].layer].inputs) last_use[input] = step;
  }
  std::map<std::size_t, std::pair<std::size_t, int>> taken;  // start: end, tensor
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    if (steps_[step].first > 0 || std::ranges::count(outputs_, steps_[step].layer + 1)) continue;
    std::erase_if(taken, [&](const auto& place) { return last_use[place.second.second] < step; });
    Tensor& tensor = tensors_[steps_[step].layer + 1];
    const std::size_t words =
        tensor.held * tensor.shape.row_size() / (tensor.format == Format::floats ? 1 : 2);
    const std::size_t size = (words / kLineFloats + 1) * kLineFloats;
    for (const auto& [start, place] : taken) {
      if (tensor.offset + size <= start) break;
      tensor.offset = place.first;
    }
    taken[tensor.offset] = {tensor.offset + size, steps_[step].layer + 1};
    workspace_size_ = std::max(workspace_size_, tensor.offset + size);
  }
}

std::vector<TensorShape> Backbone::output_shapes() const {
  std::vector<TensorShape> shapes;
  for (const int output : outputs_) shapes.push_back(tensors_[output].shape);
  return shapes;
}

void Backbone::run(const float* image, std::span<float* const> outputs, bool vnni) const {
  thread_local AlignedVector<float> memory;
  memory.resize(std::max(memory.size(), workspace_size_ + scratch_size_));
  float* workspace = memory.data();

  const auto rows = [&](int index) {
    const auto& [shape, low, high, held, offset, readers, format] = tensors_[index];
    if (index == 0)
      return Rows{const_cast<float*>(image), shape.height, shape.width, shape.channels, 0};
    const auto output = std::ranges::find(outputs_, index);
    float* data =
        output == outputs_.end() ? workspace + offset : outputs[output - outputs_.begin()];
    return Rows{data, shape.height, shape.width, shape.padded_channels(), held, format};
  };
  dispatch([&]<Isa I> {
    vnni = vnni && has_vnni(I);
    for (const Step& step : steps_) {
      const Layer& layer = layers_[step.layer];
      LayerTask task = layer.task;
      task.bias = layer.bias.data();
      task.weights = layer.packed.weights.data();
      task.pairs = layer.packed.pairs.data();
      task.scratch = workspace + workspace_size_;
      task.vnni = vnni;
      task.input = rows(layer.inputs.front());
      task.other = rows(layer.inputs.back());
      task.output = rows(step.layer + 1);
      run_layer<I>(task, step.first, step.last);
    }
  });
}

}  // namespace anyview
