#pragma once

#include <functional>
#include <span>

#include "lake/avro_schema.h"

/// Avro's container files, as far as Iceberg's manifests need them. A value is a view of its encoded bytes, so a
/// field that is never asked for is only stepped over.
namespace floorplan::lake {

class AvroRecord;

/// A union is the value of its branch. Asking for what is not there gives a null, so lookups can be chained.
class AvroValue {
 public:
  AvroValue() = default;
  AvroValue(const AvroType& type, Bytes bytes);

  bool isNull() const { return !type_ || type_->kind == AvroType::Kind::Null; }
  std::optional<int64_t> integer() const;
  /// Of a string, bytes or a fixed.
  std::optional<Bytes> bytes() const;
  /// A primitive as Iceberg's single-value serialization has it: numbers in little-endian, and bytes as they are.
  std::optional<std::string> singleValue() const;
  AvroRecord record() const;
  std::vector<AvroValue> items() const;
  /// Of an array of records with a key and a value, which is how Iceberg writes a map.
  void forEachPair(const std::function<void(AvroValue, AvroValue)>& use) const;

 private:
  const AvroType* type_ = nullptr;
  Bytes bytes_;
};

class AvroRecord {
 public:
  AvroRecord() = default;
  /// Takes a record from the front of `bytes`.
  AvroRecord(const AvroType& type, Bytes& bytes);

  AvroValue operator[](Bytes name) const;
  /// The field with this id, or else the one at `position` if it has no id.
  AvroValue field(int64_t id, size_t position) const;

 private:
  std::span<const AvroType::Member> members_;
  std::vector<AvroValue> values_;
};

class AvroFile {
 public:
  /// Reads the header. This and `forEach` fail with `log-damaged`, `unsupported` or `too-large`.
  explicit AvroFile(Bytes file);

  std::optional<Bytes> metadata(Bytes key) const;
  /// A record lasts only until `use` returns.
  void forEach(const std::function<void(const AvroRecord&)>& use) const;

 private:
  std::map<Bytes, Bytes> metadata_;
  Bytes sync_;
  Bytes blocks_;
};

}  // namespace floorplan::lake
