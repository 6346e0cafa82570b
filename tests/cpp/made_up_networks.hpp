#pragma once

#include <array>
#include <cmath>
#include <random>
#include <span>

#include "anyview/error.hpp"
#include "network/native_network.hpp"
#include "storage/model_file.hpp"

/// Small networks with seeded weights, as records.
namespace made_up {

using anyview::Record;
using Kind = anyview::kernels::LayerKind;

constexpr int kRelu = 1, kRelu6 = 2;

inline std::vector<float> noise(std::size_t count, unsigned seed) {
  std::minstd_rand random(seed + 1);
  std::vector<float> values(count);
  for (float& value : values) value = float(int(random() % 2001) - 1000) / 1000;
  return values;
}

struct Options {
  int channels = 0, activation = 0, size = 1, stride = 1;
  std::array<int, 4> pads{};
  int other = 0;
};

class Builder {
 public:
  Builder(int height, int width) : picture_{height, width} {}

  /// `fan_in` is the number of weights for each of the `channels`. Gives the new tensor.
  int add(Kind kind, int input, Options with = {}, int fan_in = 0) {
    layers_.insert(layers_.end(), {int(kind), input, with.other, with.activation, with.channels,
                                   with.size, with.stride});
    layers_.insert(layers_.end(), with.pads.begin(), with.pads.end());
    ++count_;
    for (const float weight : noise(with.channels * fan_in, count_)) {
      weights_.push_back(weight * 2 / std::sqrt(float(fan_in)));
    }
    if (fan_in || kind == Kind::prelu) {
      for (const float bias : noise(with.channels, 1000 + count_)) biases_.push_back(bias);
    }
    return count_;
  }

  void output(int tensor, int size, int copies = 1, bool planar = true) {
    shapes_.insert(shapes_.end(), {copies, size, 0});
    for (int k = 0; k < copies; ++k) parts_.insert(parts_.end(), {tensor, planar});
  }

  Record record(const std::string& prefix = "") const {
    return {{{prefix + "picture", picture_},
             {prefix + "layers", layers_},
             {prefix + "shapes", shapes_},
             {prefix + "parts", parts_},
             {prefix + "weights", weights_},
             {prefix + "biases", biases_}},
            anyview::kWeightsFile.newest_version};
  }

 private:
  Record::Integers picture_, layers_, shapes_, parts_;
  Record::Floats weights_, biases_;
  int count_ = 0;
};

/// Has every kind of layer. The picture's sides are multiples of 4, from 8 on.
inline Record every_layer(int height, int width, int narrow = 5, int wide = 20, int stem = 3) {
  Builder net(height, width);
  const int pad = stem / 2, pixels = height * width / 16;
  int x = net.add(Kind::stem, 0, {narrow, kRelu6, stem, 2, {pad - 1, pad - 1, pad, pad}},
                  3 * stem * stem);
  const auto block = [&](int in, int size, int stride) {
    const int half = size / 2;
    int y = net.add(Kind::pointwise, in, {wide, kRelu6}, narrow);
    y = net.add(Kind::depthwise, y, {wide, kRelu6, size, stride, {half, half, half, half}},
                size * size);
    return net.add(Kind::pointwise, y, {narrow}, wide);
  };
  x = net.add(Kind::add, x, {.other = block(x, 3, 1)});
  const int pooled = net.add(Kind::max_pool, x, {.size = 2, .stride = 2});
  x = net.add(Kind::add, block(block(x, 8 - stem, 2), 5, 1),
              {.activation = kRelu, .other = pooled});
  net.output(x, pixels * narrow, 2, false);
  x = net.add(Kind::depthwise, x, {narrow, 0, 3, 1, {1, 1, 1, 1}}, 9);
  x = net.add(Kind::widen, net.add(Kind::prelu, x, {narrow}), {4 * narrow - 4});
  net.output(net.add(Kind::upsample, x, {.activation = kRelu6}), 16 * pixels * (narrow - 1));
  const int mean = net.add(Kind::mean, x);
  const int flat = net.add(Kind::flatten, net.add(Kind::depth_to_space, mean));
  net.output(net.add(Kind::logistic, net.add(Kind::pointwise, flat, {3}, 4 * narrow - 4)), 3);
  net.output(net.add(Kind::depth_to_space, x), 4 * pixels * (narrow - 1));
  return net.record();
}

/// Four networks with the sizes of the real ones.
inline Record weights_file() {
  Record file{{}, anyview::kWeightsFile.newest_version};
  const auto add = [&](const char* prefix, int side, std::vector<std::array<int, 2>> outputs) {
    Builder net(side, side);
    const int mean = net.add(Kind::mean, net.add(Kind::stem, 0, {2, kRelu, 3, 2}, 27));
    for (const auto& [size, copies] : outputs) {
      net.output(net.add(Kind::pointwise, mean, {size}, 2), size, copies);
    }
    file.entries.merge(net.record(prefix).entries);
  };
  add("detector.", 224, {{322, 84}, {322, 7}});
  add("landmarks.", 256, {{195, 1}, {1, 1}, {256, 32}, {117, 1}});
  add("hand.", 224, {{63, 1}, {1, 1}, {1, 1}, {63, 1}});
  add("palm.", 192, {{288, 126}, {288, 7}});
  return file;
}

/// Each four bytes change one number, or the length of one entry.
inline Record edited(Record record, std::span<const std::uint8_t> edits) {
  for (; edits.size() >= 4; edits = edits.subspan(4)) {
    auto& entry = std::next(record.entries.begin(), edits[0] % record.entries.size())->second;
    const std::size_t place = edits[1] + 256 * (edits[2] % 16), how = edits[2] / 16;
    const auto edit = [&](auto& values, auto value) {
      if (how == 0 || values.empty()) return values.resize(place, value);
      values[place % values.size()] = value;
    };
    if (auto* integers = std::get_if<Record::Integers>(&entry)) {
      edit(*integers, std::int32_t(how < 14 ? edits[3] % 24 : unsigned(edits[3]) << edits[3] % 25));
    } else {
      edit(std::get<Record::Floats>(entry), std::ldexp(how % 2 ? 1.f : -1.f, edits[3] - 127));
    }
  }
  return record;
}

/// The outputs for one picture of noise.
inline anyview::Network::Outputs run(const anyview::Graph& graph) {
  anyview::Network::Outputs outputs;
  anyview::NativeNetwork(graph).run(noise(graph.tensors[0].size(), 0), graph.tensors[0], outputs);
  return outputs;
}

}  // namespace made_up
