#pragma once

#include <string>
#include <vector>

#include "base/buffer.h"

namespace floorplan {

/// A field of a Variant object: its name, and its value as JSON.
struct VariantField {
  Bytes name;
  std::string json;
};

/// Writes the Variant binary encoding as JSON. One serves the values of one row, which share their metadata.
class VariantReader {
 public:
  explicit VariantReader(Bytes metadata);

  void appendJson(Output& out, Bytes value);
  /// The fields of an object that is only partly shredded.
  std::vector<VariantField> fieldsOf(Bytes object);
  /// An object's names, each with the bytes from its value's start on.
  std::vector<std::pair<Bytes, Bytes>> sortedFields(Bytes object);

  uint64_t nameCount() const { return nameCount_; }
  Bytes nameOf(uint64_t id) const;

 private:
  struct Container;

  void write(Output& out, Bytes value, int depth);
  void spend(size_t bytes);

  size_t offsetSize_;
  uint64_t nameCount_;
  Bytes offsets_;
  Bytes names_;
  /// Offsets may overlap, so a few bytes could spell an endless value. No byte of a sound one is visited twice.
  size_t budget_ = 0;
};

/// With the keys sorted bytewise.
void appendVariantObject(Output& out, std::vector<VariantField> fields);

}  // namespace floorplan
