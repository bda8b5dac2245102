#pragma once

#include <array>
#include <span>

#include "base/buffer.h"
#include "base/byte_reader.h"

/// The RLE and bit-packing hybrid, which holds levels, dictionary indices and booleans.
namespace floorplan {

/// Decodes any number of values at a time, and can stop in the middle of a run.
template <class T>
class HybridDecoder {
 public:
  /// `what` names the values in messages.
  HybridDecoder(int width, std::string_view what) : width_(width), what_(what) {}

  /// Adds `count` values to `out`, and takes their bytes from the front of `encoded`.
  void read(Bytes& encoded, size_t count, Buffer<T>& out);
  /// The most bytes that `read` takes for this many values, from runs that are not empty.
  static size_t mostBytes(size_t count) { return (count + kGroup) * (sizeof(T) + 2); }
  /// Apart from the padding of a last group.
  bool isAtEndOfRun() const { return run_.left < (run_.isPacked ? kGroup : 1); }

 private:
  /// Values are packed in groups of eight, which end on a byte.
  static constexpr size_t kGroup = 8;

  struct Run {
    uint64_t left = 0;
    T repeated = 0;
    bool isPacked = false;

    void start(ByteReader& reader, int width);
  };

  size_t takeRestOfGroup(size_t count, T* out);

  int width_;
  std::string_view what_;
  Run run_;
  /// The group in which the last `read` stopped.
  std::array<T, kGroup> group_{};
};

/// Decodes `count` values of `width` bits into `out`. Returns whether the runs held just that many, apart from the
/// padding of a last group.
bool decodeHybrid(Bytes encoded, int width, size_t count, Buffer<uint8_t>& out, std::string_view what);
bool decodeHybrid(Bytes encoded, int width, size_t count, Buffer<uint32_t>& out, std::string_view what);

/// Whether `encoded` is one run of `count` times `level`: the levels of a page without nulls.
bool isSingleRun(Bytes encoded, size_t count, uint8_t level);

void appendHybrid(Output& out, std::span<const uint8_t> values, int width);
void appendHybrid(Output& out, std::span<const uint32_t> values, int width);

}  // namespace floorplan
