#pragma once

#include <map>

#include "sql/expression.h"

namespace floorplan::sql {

/// The rows that expressions are computed for. Where they are chosen from other rows, an input is copied only when it
/// is first asked for.
class Rows {
 public:
  explicit Rows(size_t size) : size_(size) {}
  explicit Rows(const Batch& batch);
  /// Both must outlive it.
  Rows(const Rows& whole, std::span<const uint32_t> chosen) : size_(chosen.size()), whole_(&whole), chosen_(chosen) {}

  size_t size() const { return size_; }
  void set(const Input& input, VectorPtr vector) { inputs_[input] = std::move(vector); }
  VectorPtr get(const Input& input) const;

 private:
  size_t size_;
  const Rows* whole_ = nullptr;
  std::span<const uint32_t> chosen_;
  mutable std::map<Input, VectorPtr> inputs_;
};

VectorPtr evaluate(const Expression& expression, const Rows& rows);
Batch evaluate(std::span<const ExpressionPtr> expressions, const Rows& rows);

/// 0, 1, 2 and so on.
Buffer<uint32_t> allPositions(size_t count);
/// The positions of the rows for which a condition is true.
Buffer<uint32_t> rowsWhere(const Expression& condition, const Rows& rows);

}  // namespace floorplan::sql
