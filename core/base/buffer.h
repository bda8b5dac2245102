#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

#include "base/bytes.h"

namespace floorplan {

/// realloc that fails with `too-large`, and leaves Buffer's slack after the bytes asked for.
void* reallocate(void* memory, uint64_t bytes);

/// memcpy, which in WebAssembly is a call out of the module. Most cells are short enough to do without it.
inline void copyBytes(void* to, const void* from, size_t size) {
  const auto copyEnds = [&]<class Word>(Word) {
    store(to, load<Word>(from));
    store(static_cast<char*>(to) + size - sizeof(Word),
          load<Word>(static_cast<const char*>(from) + size - sizeof(Word)));
  };
  if (size > 16)
    std::memcpy(to, from, size);
  else if (size >= 8)
    copyEnds(uint64_t{});
  else if (size >= 4)
    copyEnds(uint32_t{});
  else if (size >= 2)
    copyEnds(uint16_t{});
  else if (size == 1)
    copyEnds(uint8_t{});
}

/// A vector that leaves new elements uninitialised, since decoders overwrite them all at once.
/// Kernels may write up to `kSlack` bytes past its end, so that they need no loop for a last partial step.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  static constexpr size_t kSlack = 64;

  Buffer() = default;
  explicit Buffer(uint64_t size) { resize(size); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { std::free(data_); }

  T* data() { return data_; }
  const T* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  size_t memory() const { return capacity_ * sizeof(T); }
  T& operator[](size_t at) { return data_[at]; }
  const T& operator[](size_t at) const { return data_[at]; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  Bytes view() const { return {reinterpret_cast<const char*>(data_), size_ * sizeof(T)}; }

  void clear() { size_ = 0; }
  void resize(uint64_t size) {
    if (size > capacity_ || !data_) grow(size);
    size_ = static_cast<size_t>(size);
  }
  void assign(uint64_t size, T value) {
    resize(size);
    std::fill_n(data_, size_, value);
  }
  /// Adds `count` elements, for the caller to fill.
  T* extend(uint64_t count) {
    const size_t before = size_;
    resize(before + count);
    return data_ + before;
  }
  /// Gives back what `extend` added beyond `newEnd`.
  void endAt(const T* newEnd) { size_ = static_cast<size_t>(newEnd - data_); }
  void push(T value) { *extend(1) = value; }
  void append(std::span<const T> values) { copyBytes(extend(values.size()), values.data(), values.size_bytes()); }
  Buffer& operator+=(Bytes bytes)
    requires std::is_same_v<T, char>
  {
    append(bytes);
    return *this;
  }

 private:
  [[gnu::noinline]] void grow(uint64_t size) {
    const uint64_t capacity = std::max<uint64_t>(size, capacity_ + (capacity_ / 2));
    data_ = static_cast<T*>(reallocate(data_, capacity * sizeof(T)));
    capacity_ = static_cast<size_t>(capacity);
  }
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

/// Bytes or text being written.
using Output = Buffer<char>;

SharedBytes share(Output bytes);
SharedBytes shareCopy(Bytes bytes);

}  // namespace floorplan
