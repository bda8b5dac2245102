#pragma once

#include <memory>
#include <vector>

#include "base/buffer.h"
#include "base/finding.h"
#include "format/schema.h"

namespace floorplan {

struct Vector;
using VectorPtr = std::shared_ptr<const Vector>;

/// Rows that damage has taken, and why.
struct LostRows {
  size_t begin = 0;
  size_t end = 0;
  Loss loss;
};

/// Some rows of one field, laid out much as Arrow lays out an array. Every row has a slot, even a null one, so that a
/// loop over values needs no branch. What the values mean is in the field's type, which is kept beside the vector.
///
/// The list column `[1, 2]`, null, `[3]` has the nulls `0 1 0`, the offsets `0 2 2 3` and one child of `1 2 3`.
struct Vector {
  enum class Form : uint8_t {
    /// `data` holds values of `width` bytes as PLAIN stores them, or else `strings` has a view of each.
    Flat,
    /// `indices` point into `dictionary`, which is flat, has no nulls and is not empty.
    Dictionary,
    /// Every row is the one entry of `dictionary`.
    Constant,
    /// `offsets` point into the children: a list's items, or a map's keys and values.
    List,
    /// Each child has a row for each of this one's. A Variant is the struct that it is stored as.
    Struct,
  };

  Form form = Form::Flat;
  size_t size = 0;
  /// A byte for each row, 1 where it is null or lost. Empty if none is.
  Buffer<uint8_t> nulls;
  /// In order. Only the vector of a whole field has any.
  std::vector<LostRows> lost;

  uint32_t width = 0;
  const char* data = nullptr;
  Buffer<Bytes> strings;
  /// What `data` or `strings` point into: its own bytes, or pages and vectors that it keeps alive.
  Output storage;
  std::vector<std::shared_ptr<const void>> owners;

  VectorPtr dictionary;
  Buffer<uint32_t> indices;

  Buffer<uint32_t> offsets;
  std::vector<VectorPtr> children;

  bool isNull(size_t row) const { return !nulls.empty() && nulls[row] != 0; }
  /// Null unless the row is lost.
  const Loss* lossAt(size_t row) const;
  uint32_t indexAt(size_t row) const { return form == Form::Constant ? 0 : indices[row]; }
  Bytes flatValue(size_t row) const { return width > 0 ? Bytes(data + (row * width), width) : strings[row]; }
  /// Of any form that is not nested.
  Bytes value(size_t row) const { return dictionary ? dictionary->flatValue(indexAt(row)) : flatValue(row); }
};

/// What a vector's values mean: a field of a column.
struct FieldType {
  const Column* column = nullptr;
  const Field* field = nullptr;

  static FieldType of(const Column& column) { return {&column, &column.root}; }
  Shape shape() const { return field->shape; }
  bool isFlat() const { return shape() == Shape::Value; }
  /// Of a flat field.
  const ValueType& value() const { return column->leaves[field->firstLeaf].type; }
  FieldType child(size_t index) const { return {column, &field->children[index]}; }
};

/// The same rows of several fields.
struct Batch {
  size_t size = 0;
  std::vector<VectorPtr> vectors;
};

/// Makes a flat vector by copying values into it.
class VectorBuilder {
 public:
  /// `width` is 0 for values that vary in length.
  explicit VectorBuilder(uint32_t width) : vector_(std::make_shared<Vector>(Vector{.width = width})) {}

  void add(Bytes value) {
    bytes() += value;
    endValue();
  }
  /// For a value that is written in place, and then ended.
  Output& bytes() { return vector_->storage; }
  void endValue() {
    if (vector_->width == 0) ends_.push(static_cast<uint32_t>(bytes().size()));
    ++vector_->size;
  }
  void addNull();
  void addLost(const Loss& loss);

  std::shared_ptr<Vector> finish();

 private:
  std::shared_ptr<Vector> vector_;
  Buffer<uint32_t> ends_;
};

/// `size` rows of one value, or of null.
VectorPtr constantVector(uint32_t width, std::optional<Bytes> value, size_t size);

/// Adds one lost row to runs of them.
void addLostRow(std::vector<LostRows>& lost, size_t row, const Loss& loss);

}  // namespace floorplan
