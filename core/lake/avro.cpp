#include "lake/avro.h"

#include "base/byte_reader.h"
#include "base/limits.h"
#include "lake/unpack.h"

namespace floorplan::lake {
namespace {

using AvroKind = AvroType::Kind;

constexpr Bytes kWhat = "Avro data";

int64_t readLong(ByteReader& reader) { return static_cast<int64_t>(reader.readZigzag()); }
Bytes readBytes(ByteReader& reader) { return reader.take(reader.readZigzag()); }

const AvroType& readBranch(const AvroType& choice, ByteReader& reader) {
  const uint64_t branch = reader.readZigzag();
  if (branch >= choice.members.size()) fail(Cause::LogDamaged, "A value is of a branch that its union lacks.");
  return *choice.members[static_cast<size_t>(branch)].type;
}

/// Arrays and maps come in blocks, each with its count, until one is empty.
uint64_t readBlockCount(ByteReader& reader) {
  const uint64_t count = reader.readZigzag();
  if (static_cast<int64_t>(count) >= 0) return count;
  reader.readZigzag();
  return 0 - count;
}

/// Items without bytes could be counted for ever.
void requireBytes(const AvroType& item) {
  if (item.size == 0U) fail(Cause::LogDamaged, "It has a list of items that hold nothing.");
}

void skip(const AvroType& type, ByteReader& reader) {
  if (type.size) return static_cast<void>(reader.take(*type.size));
  switch (type.kind) {
    case AvroKind::Bytes: readBytes(reader); return;
    case AvroKind::Union: return skip(readBranch(type, reader), reader);
    case AvroKind::Record:
      for (const AvroType::Member& field : type.members) skip(*field.type, reader);
      return;
    case AvroKind::Array: requireBytes(*type.members[0].type); [[fallthrough]];
    case AvroKind::Map:
      for (uint64_t left = 0; left > 0 || (left = readBlockCount(reader)) > 0; --left) {
        if (type.kind == AvroKind::Map) readBytes(reader);
        skip(*type.members[0].type, reader);
      }
      return;
    default: reader.readVarint();
  }
}

AvroValue readValue(const AvroType& type, ByteReader& reader) {
  const Bytes rest = reader.rest();
  skip(type, reader);
  return {type, rest.substr(0, rest.size() - reader.rest().size())};
}

Output unpackBlock(Bytes codec, Bytes block, int64_t room) {
  if (codec == "deflate") return unpackAll(*makeInflater(), block, room);
  if (codec == "zstandard") return unpackAll(*makeDecompressor(Codec::Zstd), block, room);
  if (codec != "snappy")
    fail(Cause::Unsupported, "It uses Avro's ", codec.substr(0, 40), " codec, which Floorplan lacks.");
  ByteReader reader(block, kWhat);
  Output bytes = unpackAll(*makeDecompressor(Codec::Snappy), reader.take(std::max<size_t>(block.size(), 4) - 4), room);
  if (std::byteswap(reader.read<uint32_t>()) != crc32Of(bytes.view()))
    fail(Cause::LogDamaged, "One of its blocks fails its checksum.");
  return bytes;
}

}  // namespace

AvroValue::AvroValue(const AvroType& type, Bytes bytes) : type_(&type) {
  ByteReader reader(bytes, kWhat);
  while (type_->kind == AvroKind::Union) type_ = &readBranch(*type_, reader);
  bytes_ = reader.rest();
}

std::optional<int64_t> AvroValue::integer() const {
  if (isNull() || (type_->kind != AvroKind::Int && type_->kind != AvroKind::Long)) return std::nullopt;
  ByteReader reader(bytes_, kWhat);
  return readLong(reader);
}

std::optional<Bytes> AvroValue::bytes() const {
  if (isNull() || (type_->kind != AvroKind::Bytes && type_->kind != AvroKind::Fixed)) return std::nullopt;
  ByteReader reader(bytes_, kWhat);
  return type_->kind == AvroKind::Fixed ? bytes_ : readBytes(reader);
}

std::optional<std::string> AvroValue::singleValue() const {
  if (isNull()) return std::nullopt;
  if (const std::optional<int64_t> number = integer())
    return std::string(bytesOf(*number).substr(0, type_->kind == AvroKind::Int ? 4 : 8));
  return std::string(bytes().value_or(bytes_));
}

AvroRecord AvroValue::record() const {
  Bytes bytes = bytes_;
  return isNull() || type_->kind != AvroKind::Record ? AvroRecord() : AvroRecord(*type_, bytes);
}

std::vector<AvroValue> AvroValue::items() const {
  std::vector<AvroValue> items;
  if (isNull() || type_->kind != AvroKind::Array) return items;
  ByteReader reader(bytes_, kWhat);
  for (uint64_t left = 0; left > 0 || (left = readBlockCount(reader)) > 0; --left)
    items.push_back(readValue(*type_->members[0].type, reader));
  return items;
}

void AvroValue::forEachPair(const std::function<void(AvroValue, AvroValue)>& use) const {
  if (isNull() || type_->kind != AvroKind::Array) return;
  const AvroType& pair = *type_->members[0].type;
  if (pair.kind != AvroKind::Record || pair.members.size() != 2 || pair.members[0].name != "key") return;
  ByteReader reader(bytes_, kWhat);
  for (uint64_t left = 0; left > 0 || (left = readBlockCount(reader)) > 0; --left) {
    const AvroValue key = readValue(*pair.members[0].type, reader);
    use(key, readValue(*pair.members[1].type, reader));
  }
}

AvroRecord::AvroRecord(const AvroType& type, Bytes& bytes) : members_(type.members) {
  ByteReader reader(bytes, kWhat);
  values_.reserve(members_.size());
  for (const AvroType::Member& field : members_) values_.push_back(readValue(*field.type, reader));
  bytes = reader.rest();
}

AvroValue AvroRecord::operator[](Bytes name) const {
  const auto found = std::ranges::find(members_, name, &AvroType::Member::name);
  return found == members_.end() ? AvroValue() : values_[found - members_.begin()];
}

AvroValue AvroRecord::field(int64_t id, size_t position) const {
  const auto found = std::ranges::find(members_, id, &AvroType::Member::id);
  if (found != members_.end()) return values_[found - members_.begin()];
  if (position >= members_.size()) fail(Cause::LogDamaged, "A file's partition lacks field ", std::to_string(id), ".");
  return values_[position];
}

AvroFile::AvroFile(Bytes file) {
  constexpr Bytes kAvroMagic = "Obj\x01";
  constexpr size_t kSyncSize = 16;
  if (!file.starts_with(kAvroMagic)) fail(Cause::LogDamaged, "It does not start as an Avro file does.");
  ByteReader reader(file.substr(kAvroMagic.size()), "an Avro header");
  for (uint64_t left = 0; left > 0 || (left = readBlockCount(reader)) > 0; --left) {
    const Bytes key = readBytes(reader);
    metadata_[key] = readBytes(reader);
  }
  sync_ = reader.take(kSyncSize);
  blocks_ = reader.rest();
}

std::optional<Bytes> AvroFile::metadata(Bytes key) const {
  const auto found = metadata_.find(key);
  return found == metadata_.end() ? std::nullopt : std::optional(found->second);
}

void AvroFile::forEach(const std::function<void(const AvroRecord&)>& use) const {
  const AvroSchema schema(metadata("avro.schema").value_or(""));
  if (schema.root().kind != AvroKind::Record) fail(Cause::LogDamaged, "It holds something other than records.");
  requireBytes(schema.root());
  const Bytes codec = metadata("avro.codec").value_or("null");
  int64_t room = limits::kLogFileBytes;
  for (ByteReader reader(blocks_, kWhat); !reader.rest().empty();) {
    const int64_t count = readLong(reader);
    Bytes block = readBytes(reader);
    if (reader.take(sync_.size()) != sync_) fail(Cause::LogDamaged, "One of its blocks does not end with its marker.");
    Output unpacked;
    if (codec != "null") block = (unpacked = unpackBlock(codec, block, room)).view();
    room -= std::ssize(block);
    for (int64_t i = 0; i < count; ++i) use(AvroRecord(schema.root(), block));
    if (!block.empty()) fail(Cause::LogDamaged, "One of its blocks has more bytes than its records take.");
  }
}

}  // namespace floorplan::lake
