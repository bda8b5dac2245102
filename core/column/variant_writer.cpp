#include "column/variant_writer.h"

#include <algorithm>

#include "base/finding.h"

namespace floorplan {
namespace {

// The first bytes of containers and of metadata whose counts, ids and offsets all take four bytes.
constexpr char kObject = 0b01111110;
constexpr char kArray = 0b00011111;
constexpr char kMetadata = static_cast<char>(0b11000001);

std::string word(size_t number) { return std::string(bytesOf(static_cast<uint32_t>(number))); }
std::string tagged(int primitiveType, Bytes body) { return static_cast<char>(primitiveType << 2) + std::string(body); }

/// The offsets of some items, and then the items.
template <class Items>
std::string packed(const Items& items) {
  std::string offsets = word(0);
  std::string bytes;
  for (const Bytes item : items) offsets += word((bytes += item).size());
  return offsets + bytes;
}

std::string decimal(const ValueType& type, Bytes value) {
  std::string digits = type.bits > 0 ? std::string(value) : std::string(value.rbegin(), value.rend());
  digits.resize(16, !digits.empty() && byteAt(digits, digits.size() - 1) >= 0x80 ? '\xff' : '\0');
  return tagged(10, static_cast<char>(type.scale) + digits);
}

}  // namespace

VariantWriter::VariantWriter(Bytes metadata) : metadata_(metadata), reader_(metadata) {
  for (uint32_t id = 0; id < reader_.nameCount(); ++id) ids_.emplace(names_.emplace_back(reader_.nameOf(id)), id);
}

std::string VariantWriter::primitive(const ValueType& type, Bytes value) {
  switch (type.kind) {
    case Kind::Boolean: return tagged(value[0] != 0 ? 1 : 2, "");
    case Kind::Signed:
      return tagged(type.bits == 8 ? 3 : type.bits == 16 ? 4 : type.bits == 32 ? 5 : 6, value.substr(0, type.bits / 8));
    case Kind::Double: return tagged(7, value);
    case Kind::Decimal: return decimal(type, value);
    case Kind::Date: return tagged(11, value);
    case Kind::Float: return tagged(14, value);
    case Kind::Binary: return tagged(15, word(value.size()) += value);
    case Kind::String: return tagged(16, word(value.size()) += value);
    case Kind::Uuid: return tagged(20, value);
    default: break;
  }
  if (type.kind == Kind::Time && type.unit == TimeUnit::Micros) return tagged(17, value);
  if (type.kind == Kind::Timestamp && type.unit == TimeUnit::Micros) return tagged(type.utc ? 12 : 13, value);
  if (type.kind == Kind::Timestamp && type.unit == TimeUnit::Nanos) return tagged(type.utc ? 18 : 19, value);
  fail(Cause::Unsupported, "A Variant is shredded as ", type.name, ", which is not one of a Variant's types.");
}

std::string VariantWriter::array(std::span<const std::string> items) {
  return kArray + word(items.size()) + packed(items);
}

std::string VariantWriter::object(const Fields& fields) {
  std::string ids;
  std::vector<Bytes> values;
  for (const auto& [name, value] : fields) {
    const auto [known, isNew] = ids_.try_emplace(name, names_.size());
    if (isNew) names_.push_back(name);
    ids += word(known->second);
    values.push_back(value);
  }
  return kObject + word(fields.size()) + ids + packed(values);
}

VariantWriter::Fields VariantWriter::fieldsOf(Bytes object) {
  std::vector<std::pair<Bytes, Bytes>> stored = reader_.sortedFields(object);
  // Each value runs on to the object's end, so it is cut where the next one starts.
  std::map<size_t, Bytes> namesByBytesLeft;
  for (const auto& [name, value] : stored) namesByBytesLeft.emplace(value.size(), name);
  if (namesByBytesLeft.size() < stored.size())
    fail(Cause::PageDamaged, "expected a Variant, found values that overlap");
  Fields fields;
  for (size_t after = 0; const auto& [left, name] : namesByBytesLeft)
    fields[name] = object.substr(object.size() - left, left - std::exchange(after, left));
  return fields;
}

std::string VariantWriter::metadata() const {
  if (names_.size() == reader_.nameCount()) return std::string(metadata_);
  return kMetadata + word(names_.size()) + packed(names_);
}

}  // namespace floorplan
