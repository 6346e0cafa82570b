#include "support/scratch.hpp"

#include <new>

namespace anyview {
namespace {

constexpr std::size_t kCacheLine = 64;
#ifdef __SANITIZE_ADDRESS__
// One allocation per array lets the sanitizer see an overrun of any of them.
constexpr std::size_t kBlockBytes = 0;
#else
constexpr std::size_t kBlockBytes = 4 << 20;
#endif

}  // namespace

void Scratch::Free::operator()(std::byte* memory) const {
  ::operator delete(memory, std::align_val_t{kCacheLine});
}

Scratch::Memory Scratch::allocate(std::size_t bytes) {
  return Memory(static_cast<std::byte*>(::operator new(bytes, std::align_val_t{kCacheLine})));
}

Scratch::Memory& Scratch::idle_block() {
  thread_local Memory block;
  return block;
}

Scratch::Scratch() : block_(std::move(idle_block())) {
  if (!block_) block_ = allocate(kBlockBytes);
}

Scratch::~Scratch() { idle_block() = std::move(block_); }

void* Scratch::take_bytes(std::size_t bytes) {
  if (used_ + bytes > kBlockBytes) return overflow_.emplace_back(allocate(bytes)).get();
  std::byte* memory = block_.get() + used_;
  used_ += (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
  return memory;
}

}  // namespace anyview
