#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace anyview {

/// Working memory for one clip, given back all at once. It comes from a block that the thread
/// keeps, so ordinary clips allocate nothing; what does not fit comes from the heap.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  /// Uninitialised, and aligned to a cache line.
  template <class T>
  T* take(std::size_t count) {
    return static_cast<T*>(take_bytes(count * sizeof(T)));
  }

  struct Mark {
    std::size_t used, overflows;
  };
  Mark mark() const { return {used_, overflow_.size()}; }

  /// Gives back all that was taken since the mark, to be used again while it is in the cache.
  void rewind(Mark mark) {
    used_ = mark.used;
    overflow_.resize(mark.overflows);
  }

 private:
  struct Free {
    void operator()(std::byte* memory) const;
  };
  using Memory = std::unique_ptr<std::byte, Free>;

  static Memory allocate(std::size_t bytes);
  static Memory& idle_block();
  void* take_bytes(std::size_t bytes);

  Memory block_;
  std::size_t used_ = 0;
  std::vector<Memory> overflow_;
};

}  // namespace anyview
