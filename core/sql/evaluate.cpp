#include "sql/evaluate.h"

#include <numeric>

#include "vector/reshape.h"

namespace floorplan::sql {
namespace {

using Form = Expression::Form;

/// A dictionary that has this many entries for each row of a batch is not worth computing whole.
constexpr size_t kMostEntriesPerRow = 64;

/// `size` copies of a vector's first row.
VectorPtr repeated(const VectorPtr& row, size_t size) {
  if (row->form != Vector::Form::Flat) return take(row, std::vector<uint32_t>(size));
  if (row->isNull(0)) return constantVector(row->width, std::nullopt, size);
  return std::make_shared<Vector>(Vector{.form = Vector::Form::Constant, .size = size, .dictionary = row});
}

std::shared_ptr<const Expression::Memo> computeEntries(const Expression& call, const VectorPtr& dictionary) {
  auto memo = std::make_shared<Expression::Memo>(dictionary);
  Batch entries{dictionary->size};
  for (const ExpressionPtr& operand : call.operands)
    entries.vectors.push_back(operand->isConstant() ? repeated(operand->value, entries.size) : dictionary);
  // An entry that fails may be one that no row asks for.
  const Result<NewVector> results = attempt([&] { return call.kernel(entries); });
  if (!results || (*results)->form != Vector::Form::Flat) return memo;
  memo->nulls = std::move((*results)->nulls);
  memo->results = *results;
  return memo;
}

/// A function of one dictionary vector is computed once for each entry. Null where that cannot be done.
VectorPtr evaluateOnEntries(const Expression& call, const Batch& operands) {
  const Vector* varying = nullptr;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    if (call.operands[i]->isConstant()) continue;
    if (varying) return nullptr;
    varying = operands.vectors[i].get();
  }
  if (call.takesNulls || !varying || !varying->dictionary) return nullptr;
  if (!call.memo || call.memo->dictionary != varying->dictionary) {
    if (varying->dictionary->size > operands.size * kMostEntriesPerRow) return nullptr;
    call.memo = computeEntries(call, varying->dictionary);
  }
  const Expression::Memo& memo = *call.memo;
  if (!memo.results) return nullptr;
  auto result =
      std::make_shared<Vector>(Vector{.form = varying->form, .size = operands.size, .dictionary = memo.results});
  result->indices.append(varying->indices);
  result->nulls.append(varying->nulls);
  for (size_t row = 0; !memo.nulls.empty() && row < operands.size; ++row) {
    if (memo.nulls[varying->indexAt(row)] != 0) setNull(*result, row);
  }
  return result;
}

VectorPtr evaluateCall(const Expression& call, const Rows& rows) {
  const Batch operands = evaluate(call.operands, rows);
  if (VectorPtr result = evaluateOnEntries(call, operands)) return result;
  return placingFailure(call.place, [&] { return call.kernel(operands); });
}

[[gnu::noinline]] Buffer<uint32_t> positionsOfTrue(const Vector& flags) {
  Buffer<uint32_t> positions(flags.size);
  const Reader<uint8_t> values(flags);
  const uint8_t* nulls = flags.nulls.empty() ? nullptr : flags.nulls.data();
  uint32_t* next = positions.data();
  for (uint32_t row = 0, size = flags.size; row < size; ++row) {
    *next = row;
    next += static_cast<int>(values[row] != 0) & static_cast<int>(!nulls || nulls[row] == 0);
  }
  positions.endAt(next);
  return positions;
}

/// The rows whose result is not yet known.
class OpenRows {
 public:
  explicit OpenRows(const Rows& rows) : rows_(rows), open_(allPositions(rows.size())) {}

  bool empty() const { return open_.empty(); }
  std::span<const uint32_t> positions() const { return open_; }
  VectorPtr compute(const Expression& expression) const {
    return open_.size() == rows_.size() ? evaluate(expression, rows_) : evaluate(expression, Rows(rows_, open_));
  }
  /// `isSettled` is given a row's place among the open ones, and its place among all.
  void close(auto isSettled) {
    size_t kept = 0;
    for (size_t i = 0; i < open_.size(); ++i) {
      const uint32_t row = open_[i];
      open_[kept] = row;
      kept += isSettled(i, row) ? 0 : 1;
    }
    open_.resize(kept);
  }

 private:
  const Rows& rows_;
  Buffer<uint32_t> open_;
};

VectorPtr evaluateLogic(const Expression& logic, const Rows& rows) {
  // This value of any one operand settles the result.
  const bool decisive = logic.form == Form::Or;
  const NewVector result = newVector(1, rows.size());
  result->storage.assign(rows.size(), decisive ? 0 : 1);
  result->nulls.assign(rows.size(), 0);
  OpenRows open(rows);
  for (const ExpressionPtr& operand : logic.operands) {
    if (open.empty()) break;
    const VectorPtr values = flatten(open.compute(*operand));
    open.close([&](size_t i, uint32_t row) {
      const bool isNull = values->isNull(i);
      const bool settles = !isNull && (values->data[i] != 0) == decisive;
      result->storage[row] = settles == decisive ? 1 : 0;
      result->nulls[row] = !settles && (isNull || result->nulls[row] != 0) ? 1 : 0;
      return settles;
    });
  }
  return result;
}

/// Gathers a result whose rows come from several vectors.
class Choices {
 public:
  explicit Choices(size_t size) { sources_.assign(size, kNoRow); }

  void add(VectorPtr values) {
    start_ += vectors_.empty() ? 0 : vectors_.back()->size;
    vectors_.push_back(std::move(values));
  }
  /// `index` is a row of the vector that was added last.
  void choose(uint32_t row, size_t index) { sources_[row] = static_cast<uint32_t>(start_ + index); }
  VectorPtr finish() const { return take(concatenate(vectors_), sources_); }

 private:
  std::vector<VectorPtr> vectors_;
  size_t start_ = 0;
  Buffer<uint32_t> sources_;
};

VectorPtr evaluateCase(const Expression& choice, const Rows& rows) {
  Choices choices(rows.size());
  const auto answer = [&](const Expression& result, std::span<const uint32_t> chosen) {
    choices.add(evaluate(result, Rows(rows, chosen)));
    for (size_t i = 0; i < chosen.size(); ++i) choices.choose(chosen[i], i);
  };
  OpenRows open(rows);
  for (size_t at = 0; at + 1 < choice.operands.size() && !open.empty(); at += 2) {
    const VectorPtr condition = flatten(open.compute(*choice.operands[at]));
    Buffer<uint32_t> chosen;
    open.close([&](size_t i, uint32_t row) {
      const bool holds = !condition->isNull(i) && condition->data[i] != 0;
      if (holds) chosen.push(row);
      return holds;
    });
    answer(*choice.operands[at + 1], chosen);
  }
  answer(*choice.operands.back(), open.positions());
  return choices.finish();
}

VectorPtr evaluateCoalesce(const Expression& coalesce, const Rows& rows) {
  Choices choices(rows.size());
  OpenRows open(rows);
  for (const ExpressionPtr& operand : coalesce.operands) {
    const VectorPtr values = open.compute(*operand);
    choices.add(values);
    open.close([&](size_t i, uint32_t row) {
      choices.choose(row, i);
      return !values->isNull(i);
    });
    if (open.empty()) break;
  }
  return choices.finish();
}

}  // namespace

Rows::Rows(const Batch& batch) : size_(batch.size) {
  for (size_t column = 0; column < batch.vectors.size(); ++column) set({column}, batch.vectors[column]);
}

VectorPtr Rows::get(const Input& input) const {
  if (const auto known = inputs_.find(input); known != inputs_.end()) return known->second;
  if (whole_ && !inputs_.contains({input.column})) return inputs_[input] = take(whole_->get(input), chosen_);
  VectorPtr vector = inputs_.at({input.column});
  for (const size_t field : input.path) vector = vector->children[field];
  return vector;
}

VectorPtr evaluate(const Expression& expression, const Rows& rows) {
  switch (expression.form) {
    case Form::Input: return rows.get(expression.input);
    case Form::Constant: return repeated(expression.value, rows.size());
    case Form::Relabel: return evaluate(*expression.operands[0], rows);
    case Form::And:
    case Form::Or: return evaluateLogic(expression, rows);
    case Form::Case: return evaluateCase(expression, rows);
    case Form::Coalesce: return evaluateCoalesce(expression, rows);
    default: return evaluateCall(expression, rows);
  }
}

Batch evaluate(std::span<const ExpressionPtr> expressions, const Rows& rows) {
  Batch batch{rows.size()};
  for (const ExpressionPtr& expression : expressions) batch.vectors.push_back(evaluate(*expression, rows));
  return batch;
}

Buffer<uint32_t> allPositions(size_t count) {
  Buffer<uint32_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

Buffer<uint32_t> rowsWhere(const Expression& condition, const Rows& rows) {
  return positionsOfTrue(*evaluate(condition, rows));
}

}  // namespace floorplan::sql
