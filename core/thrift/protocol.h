#pragma once

#include <thrift/protocol/TCompactProtocol.h>

#include <utility>

#include "base/buffer.h"

/// Apache Thrift's compact protocol over memory. Its transports are virtual and copy every string; these are inline.
namespace floorplan::thrift {

using apache::thrift::protocol::TType;

/// The bytes ended inside a value: more of them may be all that it takes.
struct OutOfBytes : apache::thrift::TException {};

struct Transport final : apache::thrift::transport::TTransport {
  const uint8_t* at = nullptr;
  const uint8_t* end = nullptr;
  Output* out = nullptr;

  const uint8_t* take(size_t size) {
    if (size > static_cast<size_t>(end - at)) throw OutOfBytes();
    return std::exchange(at, at + size);
  }

  // What TCompactProtocolT calls. These hide the base's virtual forwarding on purpose.
  uint32_t readAll(uint8_t* to, uint32_t size) {
    std::memcpy(to, take(size), size);
    return size;
  }
  const uint8_t* borrow(uint8_t*, const uint32_t* size) const { return std::cmp_less(end - at, *size) ? nullptr : at; }
  void consume(uint32_t size) { at += size; }
  void checkReadBytesAvailable(long) const {}
  void write(const uint8_t* bytes, uint32_t size) const { *out += {reinterpret_cast<const char*>(bytes), size}; }
};

/// Opens up the pieces that let a binary be borrowed, and a struct's state live on the call stack.
class Protocol final : public apache::thrift::protocol::TCompactProtocolT<Transport> {
 public:
  Protocol() : TCompactProtocolT(std::make_shared<Transport>()) {}

  Transport& transport() { return *trans_; }
  const Transport& transport() const { return *trans_; }
  void startReading(Bytes bytes) {
    trans_->at = unsignedData(bytes);
    trans_->end = trans_->at + bytes.size();
    boolValue_.hasBoolValue = false;
  }
  int16_t enterStruct() { return std::exchange(lastFieldId_, int16_t{0}); }
  void leaveStruct(int16_t outerFieldId) { lastFieldId_ = outerFieldId; }

  using TCompactProtocolT::getTType;
  using TCompactProtocolT::readVarint64;
  using TCompactProtocolT::writeVarint32;
};

}  // namespace floorplan::thrift
