#pragma once

#include "sql/kernel.h"

namespace floorplan::sql {

/// The state of one aggregate, for every group. Groups are numbered from 0.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  virtual void resize(size_t groups) = 0;
  /// `groups` has the group of each row.
  virtual void add(std::span<const uint32_t> groups, const Batch& arguments) = 0;
  /// A row for each group, for `merge` to take in another worker.
  virtual VectorPtr states() = 0;
  virtual void merge(std::span<const uint32_t> groups, const Vector& states) = 0;
  /// A row for each group.
  virtual VectorPtr results() = 0;
  /// About how many bytes it holds.
  virtual size_t memory() const = 0;
};

/// For an aggregate whose state is a plain struct with `add(value)` and `merge(state)`. It skips nulls.
template <class State, class Value, class Finish>
class Fold final : public Accumulator {
 public:
  explicit Fold(Finish finish) : finish_(std::move(finish)) {}

  void resize(size_t groups) override {
    while (states_.size() < groups) states_.push({});
  }

  void add(std::span<const uint32_t> groups, const Batch& arguments) override {
    const Vector& vector = *arguments.vectors[0];
    const uint8_t* nulls = vector.nulls.empty() ? nullptr : vector.nulls.data();
    const Reader<Value> values(vector);
    State* states = states_.data();
    for (size_t row = 0; row < groups.size(); ++row) {
      if (nulls && nulls[row] != 0) continue;
      if constexpr (std::is_empty_v<Value>)
        states[groups[row]].add({});
      else
        states[groups[row]].add(values[row]);
    }
  }

  VectorPtr states() override {
    const NewVector vector = newVector(sizeof(State), states_.size());
    std::ranges::copy(states_.view(), vector->storage.begin());
    return vector;
  }

  void merge(std::span<const uint32_t> groups, const Vector& states) override {
    const Reader<State> others(states);
    for (size_t row = 0; row < groups.size(); ++row) states_[groups[row]].merge(others[row]);
  }

  VectorPtr results() override {
    const NewVector vector = newVector(kWidthOf<decltype(finish_(State()))>, states_.size());
    for (size_t group = 0; group < states_.size(); ++group) setValue(*vector, group, finish_(states_[group]));
    return vector;
  }

  size_t memory() const override { return states_.memory(); }

 private:
  Finish finish_;
  Buffer<State> states_;
};

/// Keeps the first argument of the row whose last argument, which is text, is the least or the greatest.
std::unique_ptr<Accumulator> newChoice(const Type& type, bool isGreatest);

/// Keeps every value, and interpolates between the two that lie around `fraction` of their order.
std::unique_ptr<Accumulator> newQuantile(const Type& type, double fraction);

}  // namespace floorplan::sql
