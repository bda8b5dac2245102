#pragma once

#include "thrift/reader.h"

namespace floorplan::thrift {

/// Writes records by their field tables.
class Writer {
 public:
  explicit Writer(Output& out) : out_(out) { protocol_.transport().out = &out; }

  void write(bool value) { protocol_.writeBool(value); }
  void write(int8_t value) { protocol_.writeByte(value); }
  void write(int16_t value) { protocol_.writeI16(value); }
  void write(int32_t value) { protocol_.writeI32(value); }
  void write(int64_t value) { protocol_.writeI64(value); }
  void write(double value) { protocol_.writeDouble(value); }
  void write(Bytes value) {
    protocol_.writeVarint32(static_cast<uint32_t>(value.size()));
    out_ += value;
  }

  template <class T>
    requires std::is_enum_v<T>
  void write(T value) {
    write(static_cast<int32_t>(value));
  }
  template <class T>
  void write(const Raw<T>& value) {
    out_ += value.bytes;
  }
  template <class T>
  void write(const std::vector<T>& items) {
    protocol_.writeListBegin(wireTypeOf<T>(), static_cast<uint32_t>(items.size()));
    for (const T& item : items) write(item);
  }
  template <Record T>
  [[gnu::noinline]] void write(const T& record) {
    const int16_t outer = protocol_.enterStruct();
    record.fields([&](int id, const char*, const auto& member) { writeField(id, member); });
    protocol_.writeFieldStop();
    protocol_.leaveStruct(outer);
  }

 private:
  template <class T>
  [[gnu::noinline]] void writeField(int id, const T& member) {
    if constexpr (kIsOptional<T>) {
      if (member) writeField(id, *member);
    } else {
      protocol_.writeFieldBegin("", wireTypeOf<T>(), static_cast<int16_t>(id));
      write(member);
    }
  }

  Protocol protocol_;
  Output& out_;
};

template <Record T>
Output serialize(const T& record) {
  Output out;
  Writer(out).write(record);
  return out;
}

}  // namespace floorplan::thrift
