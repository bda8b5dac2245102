#include "thrift/reader.h"

namespace floorplan::thrift {
namespace {

struct Rejection : apache::thrift::TException {
  using TException::TException;
};

/// Making a protocol takes four allocations, more than parsing a page header does.
thread_local std::unique_ptr<Protocol> spare;

}  // namespace

Reader::Reader(Bytes bytes)
    : owned_(spare ? std::move(spare) : std::make_unique<Protocol>()), protocol_(*owned_), begin_(unsignedData(bytes)) {
  protocol_.startReading(bytes);
}

Reader::~Reader() { spare = std::move(owned_); }

Reader::FieldHeader Reader::readFieldHeader() {
  FieldHeader field{};
  protocol_.readFieldBegin(unusedName_, field.type, field.id);
  fieldType_ = field.type;
  return field;
}

void Reader::read(bool& value) { protocol_.readBool(value); }
void Reader::read(int8_t& value) { protocol_.readByte(value); }
void Reader::read(int16_t& value) { protocol_.readI16(value); }
void Reader::read(int32_t& value) {
  metOddWidth_ |= fieldType_ == TType::T_I16 || fieldType_ == TType::T_I64;
  protocol_.readI32(value);
}
void Reader::read(int64_t& value) { protocol_.readI64(value); }
void Reader::read(double& value) { protocol_.readDouble(value); }

void Reader::reject(const char* found) { throw Rejection(found); }

void Reader::rejectMissing(const char* name) { throw Rejection(message("no field ", name)); }

void Reader::read(Bytes& value) {
  int64_t size = 0;
  // Nearly every length is one byte.
  if (Transport& bytes = protocol_.transport(); bytes.at != bytes.end && *bytes.at < 0x80)
    size = *bytes.at++;
  else
    protocol_.readVarint64(size);
  if (size < 0 || size > INT32_MAX) reject("a string of impossible length");
  const auto length = static_cast<size_t>(size);
  value = {reinterpret_cast<const char*>(protocol_.transport().take(length)), length};
}

Reader::ListHeader Reader::readListHeader() {
  // Thrift's readListBegin multiplies the size by an item's in an int, which a hostile size overflows.
  const auto header = static_cast<uint8_t>(read<int8_t>());
  int64_t size = header >> 4;
  if (size == 15) protocol_.readVarint64(size);
  if (size < 0 || size > INT32_MAX) reject("a list of impossible length");
  const Transport& transport = protocol_.transport();
  if (size > transport.end - transport.at) throw OutOfBytes();
  return {protocol_.getTType(static_cast<int8_t>(header & 15)), static_cast<uint32_t>(size)};
}

// Skipping is most of the time that a large footer takes, so scalars are skipped inline and only containers recurse.
[[gnu::always_inline]] inline void Reader::skipValue(TType type) {
  switch (type) {
    case TType::T_I16:
    case TType::T_I32:
    case TType::T_I64:
      while (*protocol_.transport().take(1) >= 0x80) continue;
      return;
    case TType::T_STRING: read<Bytes>(); return;
    case TType::T_BOOL: read<bool>(); return;
    case TType::T_BYTE: read<int8_t>(); return;
    case TType::T_DOUBLE: read<double>(); return;
    case TType::T_STRUCT: return skipStruct();
    default: return skipContainer(type);
  }
}

[[gnu::flatten, gnu::noinline]] void Reader::skipStruct() {
  readFields([this](int16_t, TType type) { skipValue(type); });
}

[[gnu::flatten, gnu::noinline]] void Reader::skipContainer(TType type) {
  enter();
  if (type == TType::T_LIST || type == TType::T_SET) {
    const ListHeader list = readListHeader();
    for (uint32_t i = 0; i < list.size; ++i) skipValue(list.type);
  } else if (type == TType::T_MAP) {
    int64_t size = 0;
    protocol_.readVarint64(size);
    const auto types = static_cast<uint8_t>(size > 0 ? read<int8_t>() : 0);
    for (int64_t i = 0; i < size; ++i) {
      skip(protocol_.getTType(static_cast<int8_t>(types >> 4)));
      skip(protocol_.getTType(static_cast<int8_t>(types & 15)));
    }
  } else {
    reject("a value of no type");
  }
  --depth_;
}

[[gnu::noinline]] void Reader::skip(TType type) { skipValue(type); }

Outcome guarded(Bytes bytes, void (*work)(Reader&, void*), void* context) {
  Reader reader(bytes);
  Outcome outcome;
  try {
    work(reader, context);
  } catch (const OutOfBytes&) {
    outcome.problem = "bytes that end inside it";
    outcome.ranOut = true;
  } catch (const Rejection& rejection) {
    outcome.problem = rejection.what();
  } catch (const apache::thrift::TException&) {
    outcome.problem = "bytes that are not Thrift";
  }
  outcome.size = reader.position();
  outcome.metOddWidth = reader.metOddWidth();
  return outcome;
}

}  // namespace floorplan::thrift
