#pragma once

#include "column/slice.h"
#include "vector/vector.h"

namespace floorplan {

/// A flat vector that points into the values.
VectorPtr vectorOf(const std::shared_ptr<const Values>& values);

/// Turns Parquet's levels into vectors. It keeps the vector of each leaf's last dictionary, so that all the batches of
/// a column chunk share one, and whatever is computed from it.
class Assembler {
 public:
  /// The field must not be inside a list or map. With `salvage`, a row whose leaves disagree on its shape is lost.
  /// Otherwise that fails, rather than pair one row's values with another's.
  Assembler(FieldType type, bool salvage) : type_(type), salvage_(salvage) {}

  /// From the same rows of each of the field's leaves.
  VectorPtr assemble(std::span<const Slice> leaves, size_t rows);

  /// From its first leaf alone: the field's nulls and a list's offsets, without children.
  VectorPtr assembleShape(const Slice& leaf, size_t rows);

 private:
  struct Levels;
  struct Slots;
  struct Dictionary {
    std::shared_ptr<const Values> values;
    VectorPtr vector;
  };

  VectorPtr assembleAround(std::span<const Slice> leaves, size_t rows, const std::vector<Loss>& losses);
  void findDisagreements(std::span<const Slice> leaves, std::span<Loss> losses);
  std::vector<Slice> pick(std::span<const Slice> leaves, std::span<const uint32_t> rows) const;
  VectorPtr assembleWhole(std::span<const Slice> leaves, size_t rows);
  VectorPtr assembleField(const Field& field, std::span<const Slice> leaves, std::span<const Levels> levels,
                          Slots slots);
  VectorPtr assembleLeaf(int leaf, const Slice& slice, uint8_t slotDefinition);
  const VectorPtr& dictionaryOf(int leaf, const std::shared_ptr<const Values>& values);

  FieldType type_;
  bool salvage_;
  bool isShapeOnly_ = false;
  std::vector<Dictionary> dictionaries_;
};

}  // namespace floorplan
