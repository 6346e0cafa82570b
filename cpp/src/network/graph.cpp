#include "network/graph.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "support/require.hpp"

namespace anyview {

using namespace kernels;

namespace {

constexpr int kMaxSide = 1024;
constexpr std::size_t kLayerFields = 11, kMaxLayers = 1024, kMaxRank = 3, kMaxOutputs = 16;
// BlazePose's heavy model has half as many values, and takes a quarter of these operations.
constexpr std::uint64_t kMaxValues = 1 << 27, kMaxOperations = std::uint64_t{1} << 33;
constexpr std::size_t kMaxOutputValues = 1 << 24;
constexpr float kLargest = 1e9f;
/// No activation, ReLU and ReLU6.
constexpr std::array<float, 2> kRanges[] = {{-kLargest, kLargest}, {0, kLargest}, {0, 6}};

void expect(bool holds) { require(holds, "the network has a layer that does not fit its input"); }

TensorShape checked(const TensorShape& shape) {
  expect(std::min({shape.height, shape.width, shape.channels}) > 0);
  require(std::max(shape.height, shape.width) <= kMaxSide && shape.channels <= kMaxChannels,
          "the network passes the limit of 1,024 rows or columns, or of 4,096 channels");
  return shape;
}

bool convolves(LayerKind kind) { return kind <= LayerKind::depthwise; }

bool has_valid_window(const Graph::Layer& layer) {
  const int size = layer.size, stride = layer.stride;
  const bool small = size == 3 || size == 5;
  if (std::ranges::max(layer.pads) >= (convolves(layer.kind) ? size : 1)) return false;
  if (layer.kind == LayerKind::stem) return small && stride == 2;
  if (layer.kind == LayerKind::depthwise) return small && (stride == 1 || stride == 2);
  if (layer.kind == LayerKind::max_pool) return size > 0 && stride == size;
  return size == 1 && stride == 1;
}

/// Only a stem, a pointwise layer and widening are told their `channels`.
TensorShape output_shape(const Graph::Layer& layer, const TensorShape& in, int channels) {
  const auto slid = [&](int side, int before, int after) {
    return (side + before + after - layer.size + layer.stride) / layer.stride;
  };
  const auto [top, left, bottom, right] = layer.pads;
  const int height = slid(in.height, top, bottom), width = slid(in.width, left, right);
  switch (layer.kind) {
    case LayerKind::widen:
      expect(channels >= in.channels);
      [[fallthrough]];
    case LayerKind::stem:
    case LayerKind::pointwise:
      return {height, width, channels};
    case LayerKind::upsample:
      return {2 * height, 2 * width, in.channels};
    case LayerKind::depth_to_space:
      expect(in.channels % 4 == 0);
      return {2 * height, 2 * width, in.channels / 4};
    case LayerKind::mean:
      return {1, 1, in.channels};
    case LayerKind::flatten:
      expect(in.size() <= kMaxChannels);
      return {1, 1, int(in.size())};
    default:
      return {height, width, in.channels};
  }
}

float from_half(std::uint16_t half) {
  const std::uint32_t magnitude = half & 0x7fff, sign = std::uint32_t(half & 0x8000) << 16;
  const std::uint32_t normal = (magnitude << 13) + ((127 - 15) << 23);
  const auto tiny = std::bit_cast<std::uint32_t>(float(int(magnitude)) * 0x1p-24f);
  const std::uint32_t is_tiny = 0u - (magnitude < 0x400);  // A mask, so that loops vectorise.
  return std::bit_cast<float>((tiny & is_tiny) | (normal & ~is_tiny) | sign);
}

bool are_finite(const Record::Integers& halves) {
  std::uint32_t carries = 0;  // Only an exponent of all ones carries into the sign.
  for (const std::int32_t two : halves) carries |= (std::uint32_t(two) & 0x7c007c00) + 0x04000400;
  return !(carries & 0x80008000);
}

}  // namespace

int TensorShape::padded_channels() const {
  return (channels + kChannelStep - 1) / kChannelStep * kChannelStep;
}

Graph::Graph(Record& record, const std::string& prefix) {
  const auto integers = [&](const char* name, std::size_t count = Record::kAnyCount) {
    return std::span(record.integers(prefix + name, count, 0, int(kMaxOutputValues)));
  };
  const auto picture = integers("picture", 2), table = integers("layers");
  require(table.size() % kLayerFields == 0 && table.size() / kLayerFields <= kMaxLayers,
          "the network must have at most 1,024 layers, of 11 numbers each");
  tensors.push_back(checked({picture[0], picture[1], 3}));
  for (std::size_t first = 0; first < table.size(); first += kLayerFields) {
    append(table.subspan(first, kLayerFields));
  }
  require_bounded();
  read_outputs(integers("shapes"), integers("parts"));
  take_numbers(record, prefix);
}

void Graph::append(std::span<const std::int32_t> fields) {
  expect(fields[0] <= int(LayerKind::logistic) && fields[3] < int(std::size(kRanges)));
  const auto kind = LayerKind(fields[0]);
  const auto [low, high] = kRanges[fields[3]];
  Layer layer{kind,
              {fields[1]},
              low,
              high,
              fields[5],
              fields[6],
              {fields[7], fields[8], fields[9], fields[10]}};
  if (kind == LayerKind::add) layer.inputs.push_back(fields[2]);
  for (const int input : layer.inputs) {
    expect(input < int(tensors.size()) && (input == 0) == (kind == LayerKind::stem));
  }
  const TensorShape in = tensors[layer.inputs.front()];
  expect(has_valid_window(layer) && tensors[layer.inputs.back()] == in);
  expect(fields[3] == 0 || kind <= LayerKind::upsample);
  const TensorShape out = checked(output_shape(layer, in, fields[4]));

  if (!layers.empty()) {
    layer.first_weight = layers.back().first_weight + layers.back().weight_count;
    layer.first_bias = layers.back().first_bias + layers.back().bias_count;
  }
  if (convolves(kind) || kind == LayerKind::prelu) layer.bias_count = out.channels;
  if (convolves(kind)) {
    const int inputs = kind == LayerKind::depthwise ? 1 : in.channels;
    layer.weight_count = layer.bias_count * inputs * layer.size * layer.size;
  }
  layers.push_back(std::move(layer));
  tensors.push_back(out);
}

void Graph::require_bounded() const {
  std::uint64_t values = 0, operations = 0;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Layer& layer = layers[index];
    const TensorShape &in = tensors[layer.inputs[0]], &out = tensors[index + 1];
    const std::uint64_t channels = out.padded_channels();
    const int inputs = layer.kind < LayerKind::depthwise ? in.padded_channels() : 1;
    const std::uint64_t weights = channels * inputs * layer.size * layer.size;
    values += channels * out.pixels() + (convolves(layer.kind) ? weights : 0);
    operations += weights * out.pixels() + std::uint64_t{in.pixels()} * in.padded_channels();
  }
  require(values <= kMaxValues, "the network passes the limit of 134,217,728 values");
  require(operations <= kMaxOperations, "the network passes the limit of 8.6 billion operations");
}

void Graph::read_outputs(std::span<const std::int32_t> shapes,
                         std::span<const std::int32_t> parts) {
  constexpr const char* kUnfit = "the network's outputs do not fit its layers";
  require(shapes.size() % kMaxRank == 0 && shapes.size() <= kMaxRank * kMaxOutputs, kUnfit);
  require(parts.size() <= 2 * kMaxLayers, kUnfit);
  std::size_t room = kMaxOutputValues;
  for (; !shapes.empty(); shapes = shapes.subspan(kMaxRank)) {
    Output& output = outputs.emplace_back();
    for (const std::size_t side : shapes.first(kMaxRank)) {
      if (side == 0) break;
      require(side <= room / output.size, "the network's outputs pass the limit of their size");
      output.shape.push_back(side);
      output.size *= side;
    }
    room -= std::min(room, output.size);
    for (std::size_t left = output.size; left > 0; parts = parts.subspan(2)) {
      require(parts.size() >= 2 && parts[0] > 0 && parts[0] < int(tensors.size()), kUnfit);
      require(tensors[parts[0]].size() <= left, kUnfit);
      left -= tensors[parts[0]].size();
      output.parts.push_back({parts[0], parts[1] != 0});
    }
  }
  require(parts.empty() && !outputs.empty(), kUnfit);
}

void Graph::take_numbers(Record& record, const std::string& prefix) {
  const Layer& last = layers.back();  // An output needs a layer.
  biases_ = record.floats(prefix + "biases", last.first_bias + last.bias_count, kLargest);
  const std::size_t count = last.first_weight + last.weight_count;
  const std::string name = prefix + "weights";
  if (const auto* halves = std::get_if<Record::Integers>(record.find(name))) {
    require(halves->size() == (count + 1) / 2, "the network's weights do not fit its layers");
    require(are_finite(*halves), "the network has weights that are not finite");
  } else {
    record.floats(name, count, kLargest);
  }
  weights_ = std::move(record.entries.at(name));
}

std::vector<float> Graph::weights_of(const Layer& layer) const {
  std::vector<float> weights(layer.weight_count);
  if (const auto* floats = std::get_if<Record::Floats>(&weights_)) {
    std::copy_n(floats->data() + layer.first_weight, weights.size(), weights.begin());
    return weights;
  }
  const auto* at = reinterpret_cast<const char*>(std::get<Record::Integers>(weights_).data());
  at += 2 * layer.first_weight;
  for (float& weight : weights) {
    std::uint16_t half;
    std::memcpy(&half, at, sizeof half);
    weight = from_half(half);
    at += sizeof half;
  }
  return weights;
}

std::span<const float> Graph::biases_of(const Layer& layer) const {
  return std::span(biases_).subspan(layer.first_bias, layer.bias_count);
}

}  // namespace anyview
