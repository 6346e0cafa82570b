// Sanitizers bring their own allocator, so this runs in the plain build only.
#ifndef ANYVIEW_SANITIZED

#include <doctest/doctest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "exercise.hpp"
#include "made_up_networks.hpp"
#include "puppets.hpp"

namespace {

std::atomic<std::size_t> allocations = 0, releases = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto unit = std::size_t(alignment);
  return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{16}); }
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  releases += memory != nullptr;
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { operator delete(memory); }

TEST_CASE("after the first clip, recognising and pushing allocate nothing") {
  const stored::Recording recording;
  stored::with_every_model([&](const anyview::Model& model) {
    const std::size_t at_first = allocations;
    anyview::Stream stream(model);
    model.recognize(recording.bow());
    const std::size_t before = allocations;
    std::size_t events = 0;
    for (std::size_t k = 0; k < 2000; ++k) {
      const auto joints = recording.frames(k % recording.times.size(), 1).joints;
      events += stream.push(k % 50 ? joints : joints.first(0), double(k) / 15).events.size();
    }
    model.recognize(recording.whole());
    const std::size_t after = allocations;
    CHECK(before > at_first);
    CHECK(after == before);
    CHECK(events > 20);
  });
}

TEST_CASE("pushing two people allocates nothing") {
  const stored::Recording recording;
  anyview::PairStream stream(stored::model("relational", "version2"));
  const auto push = [&](std::size_t k) {
    const auto frame = [&](std::size_t at) {
      return recording.frames(at % recording.times.size(), 1).joints;
    };
    stream.push({frame(k)}, {frame(k + 40)}, double(k) / 15);
  };
  push(0);
  const std::size_t before = allocations;
  for (std::size_t k = 1; k < 1000; ++k) push(k);
  const std::size_t after = allocations;
  CHECK(after == before);
}

TEST_CASE("running a network again allocates nothing") {
  anyview::Record record = made_up::every_layer(16, 16);
  const anyview::NativeNetwork network(anyview::Graph(record, ""));
  const std::vector<float> pictures = made_up::noise(2 * 3 * 16 * 16, 0);
  anyview::Network::Outputs outputs;
  network.run(pictures, 16, outputs);
  const std::size_t before = allocations;
  network.run(std::span(pictures).first(3 * 16 * 16), 16, outputs);
  network.run(pictures, 16, outputs);
  const std::size_t after = allocations;
  CHECK(after == before);
}

TEST_CASE("counting without a model allocates nothing") {
  const Exercise exercise = Exercise().lift(60).stay(30).lift(9, 0.2).stay(5).lift(3, 1, 10);
  anyview::Counter counter(Exercise::kLayout);
  counter.push(exercise.frame(0), 0);
  const std::size_t before = allocations;
  std::size_t found = 0;
  for (std::size_t k = 1; k < exercise.times.size(); ++k) {
    const auto joints = exercise.frame(k).first(k % 50 ? Exercise::kWidth : 0);
    found += counter.push(joints, exercise.times[k]).repetitions.size();
  }
  found += counter.finish().repetitions.size();
  const std::size_t after = allocations;
  CHECK(after == before);
  CHECK(found == 72);
}

TEST_CASE("a procession of people leaves a video stream's memory flat") {
  using namespace puppets;
  const auto puppeteer = std::make_shared<Puppeteer>([](double seconds) {
    const int person = int(seconds);
    const float x = float(40 + 80 * (person % 4));
    return std::vector<Puppet>{{x, (unsigned char)(person * 97), frame_at(seconds)}};
  });
  anyview::VideoStream stream = stream_for(puppeteer, "version2");
  const auto held_after = [&](int from, int to) {
    for (int k = 5 * from; k < 5 * to; ++k) CHECK(puppeteer->play(stream, k / 5.0).size() <= 4);
    return allocations - releases;
  };
  const std::size_t before = held_after(0, 900);  // By then it remembers as many as it ever does.
  CHECK(held_after(900, 1300) <= before);
}

#endif
