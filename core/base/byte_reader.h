#pragma once

#include "base/finding.h"

namespace floorplan {

/// Reads forward through a page's bytes, and fails where they run out.
class ByteReader {
 public:
  /// `what` names the contents in messages: "the dictionary indices".
  ByteReader(Bytes bytes, std::string_view what) : rest_(bytes), what_(what) {}

  Bytes rest() const { return rest_; }

  Bytes take(uint64_t size) {
    if (size > rest_.size()) runOut(size);
    const Bytes taken = rest_.substr(0, static_cast<size_t>(size));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <class T>
  T read() {
    return load<T>(take(sizeof(T)));
  }

  /// A little-endian integer of up to eight bytes.
  uint64_t readUnsigned(size_t size) {
    uint64_t value = 0;
    const Bytes bytes = take(size);
    for (size_t i = 0; i < size; ++i) value |= uint64_t{byteAt(bytes, i)} << (8 * i);
    return value;
  }

  uint64_t readVarint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = read<uint8_t>();
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    fail(Cause::PageDamaged, "expected a varint in ", what_, ", found one of over 10 bytes");
  }

  /// In two's complement, which wraps as the format wants.
  uint64_t readZigzag() {
    const uint64_t value = readVarint();
    return (value >> 1) ^ (0 - (value & 1));
  }

 private:
  [[noreturn, gnu::noinline]] void runOut(uint64_t size) const {
    fail(Cause::PageDamaged, "expected ", size, " more bytes of ", what_, ", found ", rest_.size());
  }

  Bytes rest_;
  std::string_view what_;
};

}  // namespace floorplan
