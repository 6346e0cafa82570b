#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace anyview {

constexpr std::size_t kCacheLine = 64;

constexpr int round_up(int value, int step) { return (value + step - 1) / step * step; }

template <class T>
struct LineAllocator {
  using value_type = T;

  LineAllocator() = default;
  template <class U>
  LineAllocator(const LineAllocator<U>&) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{kCacheLine}));
  }
  void deallocate(T* data, std::size_t) { ::operator delete(data, std::align_val_t{kCacheLine}); }
  bool operator==(const LineAllocator&) const = default;
};

/// Starts on a cache line, so that no vector load straddles two.
template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

}  // namespace anyview
