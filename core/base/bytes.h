#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace floorplan {

static_assert(std::endian::native == std::endian::little, "Parquet's values are loaded as they are stored");

/// Borrowed bytes. A string_view compares as unsigned bytes, which is Parquet's order.
using Bytes = std::string_view;

constexpr int64_t kKiB = 1024;
constexpr int64_t kMiB = 1024 * kKiB;

inline uint8_t byteAt(Bytes bytes, size_t at) { return static_cast<uint8_t>(bytes[at]); }

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// The value that `bytes` begins with.
template <class T>
T load(Bytes bytes) {
  return load<T>(&bytes.front());
}

template <class T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

template <class T>
Bytes bytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// For the C libraries, which take unsigned bytes.
inline const uint8_t* unsignedData(Bytes bytes) { return reinterpret_cast<const uint8_t*>(bytes.data()); }
inline uint8_t* unsignedData(char* bytes) { return reinterpret_cast<uint8_t*>(bytes); }

inline bool allZero(Bytes bytes) { return bytes.find_first_not_of('\0') == Bytes::npos; }

/// Bytes or rows, from `start` to just before `end`. 64-bit, since size_t has only 32 in WebAssembly.
struct Range {
  int64_t start = 0;
  int64_t end = 0;

  int64_t size() const { return end - start; }
  bool empty() const { return end <= start; }
  bool contains(int64_t at) const { return start <= at && at < end; }
  bool contains(Range other) const { return start <= other.start && other.end <= end; }
  bool overlaps(Range other) const { return start < other.end && other.start < end; }
  Range shifted(int64_t by) const { return {start + by, end + by}; }
  Range within(Range other) const {
    const int64_t first = start > other.start ? start : other.start;
    const int64_t last = end < other.end ? end : other.end;
    return {first, last > first ? last : first};
  }
  bool operator==(const Range&) const = default;

  void fields(this auto& self, auto&& f) {
    f(1, "start", self.start);
    f(2, "end", self.end);
  }
};

/// A view that keeps its bytes alive.
struct SharedBytes {
  std::shared_ptr<const void> owner;
  Bytes view;

  SharedBytes slice(int64_t at, int64_t size) const {
    return {owner, view.substr(static_cast<size_t>(at), static_cast<size_t>(size))};
  }
  int64_t size() const { return static_cast<int64_t>(view.size()); }
};

}  // namespace floorplan
