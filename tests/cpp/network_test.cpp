#include <doctest/doctest.h>

#include <algorithm>
#include <thread>

#include "anyview/isa.hpp"
#include "anyview/model.hpp"
#include "anyview/pose_networks.hpp"
#include "made_up_networks.hpp"

using namespace anyview;
using doctest::Contains;
using made_up::Kind;

namespace {

using Planes = std::vector<float>;

/// One value of a layer's output before its clamp, by the definition.
float value_at(const Graph& graph, const Graph::Layer& layer, const std::vector<float>& weights,
               const std::vector<Planes>& tensors, int c, int y, int x) {
  const auto [height, width, channels] = graph.tensors[layer.inputs[0]];
  const auto in = [&, h = height, w = width](int channel, int row, int column, int input = 0) {
    if (row < 0 || row >= h || column < 0 || column >= w) return 0.f;
    return tensors[layer.inputs[input]][(channel * h + row) * w + column];
  };
  const int size = layer.size, top = y * layer.stride - layer.pads[0],
            left = x * layer.stride - layer.pads[1];
  float sum = 0;
  switch (layer.kind) {
    case Kind::add:
      return in(c, y, x) + in(c, y, x, 1);
    case Kind::upsample:
      for (const int row : {y - 1, y, y, y + 1}) {
        for (const int column : {x - 1, x, x, x + 1}) {
          sum += in(c, std::min(row / 2, height - 1), std::min(column / 2, width - 1)) / 16;
        }
      }
      return sum;
    case Kind::max_pool:
      return std::max(
          {in(c, top, left), in(c, top, left + 1), in(c, top + 1, left), in(c, top + 1, left + 1)});
    case Kind::prelu:
      return in(c, y, x) * (in(c, y, x) < 0 ? graph.biases_of(layer)[c] : 1);
    case Kind::widen:
      return c < channels ? in(c, y, x) : 0;
    case Kind::depth_to_space:
      return in((y % 2 * 2 + x % 2) * channels / 4 + c, y / 2, x / 2);
    case Kind::mean:
      for (int k = 0; k < height * width; ++k) sum += in(c, k / width, k % width);
      return sum / float(height * width);
    case Kind::flatten:
      return in(c % channels, c / channels / width, c / channels % width);
    case Kind::logistic:
      return 1 / (1 + std::exp(-in(c, y, x)));
    default:
      const int taps = int(layer.weight_count / layer.bias_count);
      for (int k = 0; k < taps; ++k) {
        const int channel = layer.kind == Kind::depthwise ? c : k / size / size;
        sum += weights[c * taps + k] * in(channel, top + k / size % size, left + k % size);
      }
      return sum + graph.biases_of(layer)[c];
  }
}

Network::Outputs run_plainly(const Graph& graph) {
  std::vector<Planes> tensors{made_up::noise(graph.tensors[0].size(), 0)};
  for (const Graph::Layer& layer : graph.layers) {
    const TensorShape shape = graph.tensors[tensors.size()];
    const std::vector<float> weights = graph.weights_of(layer);
    Planes out;
    for (int i = 0; i < int(shape.size()); ++i) {
      const int row = i / shape.width;
      const float value = value_at(graph, layer, weights, tensors, row / shape.height,
                                   row % shape.height, i % shape.width);
      out.push_back(std::clamp(value, layer.low, layer.high));
    }
    tensors.push_back(out);
  }
  Network::Outputs outputs;
  for (const Graph::Output& output : graph.outputs) {
    Planes& out = outputs.emplace_back();
    for (const auto& [tensor, planar] : output.parts) {
      const TensorShape shape = graph.tensors[tensor];
      for (std::size_t i = 0; i < shape.size(); ++i) {
        out.push_back(
            tensors[tensor][planar ? i : i % shape.channels * shape.pixels() + i / shape.channels]);
      }
    }
  }
  return outputs;
}

Graph graph_of(Record record) { return Graph(record, ""); }

PoseNetworks networks_of(const Record& record) {
  return PoseNetworks::from_bytes(encode(record, kWeightsFile));
}

Record::Integers& integers(Record& record, const std::string& name) {
  return std::get<Record::Integers>(record.entries.at(name));
}

}  // namespace

TEST_CASE("every layer follows its definition, with every instruction set") {
  for (const auto& [height, width, narrow, wide, stem] : {std::array{8, 8, 5, 20, 3},
                                                          {28, 28, 8, 24, 5},
                                                          {12, 140, 3, 9, 5},
                                                          {8, 56, 20, 210, 3},
                                                          {12, 28, 26, 48, 3}}) {
    const Graph graph = graph_of(made_up::every_layer(height, width, narrow, wide, stem));
    const Network::Outputs expected = run_plainly(graph);
    for (const auto isa : supported_isas()) {
      use_isa(isa);
      const Network::Outputs actual = made_up::run(graph);
      CAPTURE(isa);
      CAPTURE(graph.tensors[0].width);
      const auto close = [](float a, float b) { return std::abs(a - b) < 0.01f; };
      for (std::size_t k = 0; k < expected.size(); ++k) {
        CAPTURE(k);
        CHECK(std::ranges::equal(actual.at(k), expected[k], close));
        CHECK(std::ranges::max(expected[k]) - std::ranges::min(expected[k]) > 0.1f);
      }
    }
  }
}

TEST_CASE("crossing and VNNI do not change a bit") {
  // Sums of one part and of several, with each number of blocks left over from the threes.
  for (const auto& [height, width, narrow, wide] :
       {std::array{12, 28, 24, 40}, {8, 140, 29, 216}, {20, 12, 40, 413}}) {
    const Graph graph = graph_of(made_up::every_layer(height, width, narrow, wide));
    // The extremes are what could overflow.
    Planes picture = made_up::noise(graph.tensors[0].size(), 0);
    for (float& value : picture) value = std::copysign(50.f, value);
    for (const auto isa : supported_isas()) {
      use_isa(isa);
      CAPTURE(isa);
      std::array<Network::Outputs, 4> outputs;
      for (int k = 0; k < 4; ++k) {
        NativeNetwork(graph, k & 1, k & 2).run(picture, graph.tensors[0], outputs[k]);
      }
      CHECK(std::ranges::count(outputs, outputs[0]) == 4);
    }
  }
}

TEST_CASE("the wanted rows of a map are those of a whole run") {
  // The end of BlazePose's heatmaps, with strips of one row and of three.
  for (const int side : {132, 40}) {
    made_up::Builder net(side, side);
    const int x = net.add(Kind::stem, 0, {5, made_up::kRelu6, 3, 2, {0, 0, 1, 1}}, 27);
    const int coarse = net.add(Kind::max_pool, x, {.size = 2, .stride = 2});
    int fine = net.add(Kind::pointwise, x, {5, made_up::kRelu6}, 5);
    fine = net.add(Kind::depthwise, fine, {5, made_up::kRelu6, 3, 1, {1, 1, 1, 1}}, 9);
    fine = net.add(Kind::pointwise, fine, {5}, 5);
    const int sum = net.add(Kind::add, net.add(Kind::upsample, coarse), {.other = fine});
    const int cells = side / 2, plane = cells * cells;
    net.output(net.add(Kind::pointwise, sum, {2}, 5), 2 * plane);
    net.output(net.add(Kind::mean, coarse), 5);
    const NativeNetwork network(graph_of(net.record()));

    const Planes pictures = made_up::noise(2 * 3 * side * side, 0);
    Network::Outputs whole, partial;
    network.run(pictures, side, whole);
    const auto is_wanted = [](std::size_t picture, int row) { return (row + picture) % 7 < 2; };
    network.run_partly(pictures, side, partial, [&](const auto& so_far, auto picture, int row) {
      CHECK(so_far[1][5 * picture] == whole[1][5 * picture]);
      return is_wanted(picture, row);
    });
    for (int i = 0; i < 4 * plane; ++i) whole[0][i] *= is_wanted(i / plane / 2, i / cells % cells);
    CHECK(partial == whole);
  }
}

TEST_CASE("a changed network is refused, or gives finite values") {
  const Record sound = made_up::every_layer(8, 12);
  std::minstd_rand random(1);
  int refused = 0, ran = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<std::uint8_t> edits(4 + trial % 2 * 4);
    for (auto& byte : edits) byte = std::uint8_t(random() >> 8);
    try {
      for (const auto& output : made_up::run(graph_of(made_up::edited(sound, edits)))) {
        REQUIRE(std::ranges::all_of(output, [](float value) { return std::isfinite(value); }));
      }
      ++ran;
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(std::min(ran, refused) > 300);
}

TEST_CASE("half floats are read exactly, and must be finite") {
  made_up::Builder net(3, 3);
  net.output(net.add(Kind::stem, 0, {1, 0, 3, 2}, 27), 1);
  Record record = net.record();
  Record::Integers halves{0x3c00'c100, 0x0001'7bff, 0x0400'03ff};
  halves.resize(14);
  record.entries["weights"] = halves;
  const Graph graph = graph_of(record);
  Planes expected{-2.5f, 1, 65504, 0x1p-24f, 1023 * 0x1p-24f, 0x1p-14f};
  expected.resize(27);
  CHECK(graph.weights_of(graph.layers[0]) == expected);
  for (const std::int32_t unusable : {0x7c00, 0xfe00, 0x7c01'0000}) {
    integers(record, "weights")[3] = unusable;
    CHECK_THROWS_WITH_AS(graph_of(record), Contains("not finite"), InputError);
  }
}

TEST_CASE("a network that needs too much memory or work is refused") {
  const auto refuses = [](int channels, int layers, Kind kind, const char* cause) {
    made_up::Builder net(256, 256);
    int x = net.add(Kind::stem, 0, {channels, 0, 3, 2});
    while (x < layers) x = net.add(kind, x, {channels});
    CHECK_THROWS_WITH_AS(graph_of(net.record()), Contains(cause), InputError);
  };
  refuses(4096, 3, Kind::logistic, "134,217,728 values");
  refuses(1024, 2, Kind::pointwise, "operations");
  refuses(4097, 1, Kind::pointwise, "4,096 channels");
  refuses(1, 1025, Kind::logistic, "1,024 layers");
}

TEST_CASE("each network of a weights file must suit its decoder") {
  for (const std::string name : {"detector", "landmarks", "hand", "palm"}) {
    const auto refuses = [&](auto spoil, const std::string& cause) {
      Record record = made_up::weights_file();
      spoil(record);
      const std::string message = name + " network cannot be used: " + cause;
      CHECK_THROWS_WITH_AS(networks_of(record), Contains(message.c_str()), InputError);
    };
    refuses([&](Record& it) { ++integers(it, name + ".picture")[1]; },
            "it takes pictures of another size");
    refuses([&](Record& it) { it.entries.erase(name + ".weights"); },
            "'" + name + ".weights' is missing");
    refuses(
        [&](Record& it) {
          auto &shapes = integers(it, name + ".shapes"), &parts = integers(it, name + ".parts");
          ++shapes[0];
          parts.insert(parts.begin(), {parts[0], parts[1]});
        },
        "it gives outputs of other sizes");
  }
}

TEST_CASE("each loader names the other kind of file") {
  const std::string weights = encode(made_up::weights_file(), kWeightsFile);
  CHECK_THROWS_WITH_AS(Model::from_bytes(weights),
                       "this is an anyview weights file, not a model file", InputError);
  CHECK_THROWS_WITH_AS(PoseNetworks::load(MODELS "/version3/relational.anyview"),
                       "this is an anyview model file, not a weights file", InputError);
  CHECK_THROWS_WITH_AS(PoseNetworks::from_bytes(weights.substr(0, 999)),
                       Contains("the weights file is damaged or cut short"), InputError);
  CHECK_THROWS_WITH_AS(PoseNetworks::from_bytes(""), "this is not an anyview weights file",
                       InputError);
}

TEST_CASE("threads share the networks of a weights file" * doctest::test_suite("threads")) {
  const PoseNetworks networks = networks_of(made_up::weights_file());
  const Planes pictures = made_up::noise(2 * 3 * 192 * 192, 0);
  std::array<Network::Outputs, 3> outputs;
  std::array<std::shared_ptr<const Network>, 3> palms;
  std::vector<std::thread> threads;
  for (std::size_t k = 0; k < 3; ++k) {
    threads.emplace_back(
        [&, k, copy = networks] { (palms[k] = copy.palm())->run(pictures, 192, outputs[k]); });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(std::ranges::count(palms, networks.palm()) == 3);
  CHECK(std::ranges::count(outputs, outputs[0]) == 3);
  CHECK(outputs[0].at(1).size() == 2 * 2016);
  CHECK_THROWS_WITH_AS(networks.hand()->run(pictures, 192, outputs[0]), Contains("size"),
                       InputError);
}
