#include "sql/accumulator.h"

#include "sql/expression.h"
#include "vector/reshape.h"
#include "vector/serialize.h"

namespace floorplan::sql {
namespace {

class Choice final : public Accumulator {
 public:
  Choice(const Type& type, bool isGreatest)
      : type_(type), isNested_(type.isStored() && !type.stored.isFlat()), isGreatest_(isGreatest) {}

  void resize(size_t groups) override { best_.resize(groups); }

  void add(std::span<const uint32_t> groups, const Batch& arguments) override {
    const VectorPtr& values = arguments.vectors.front();
    const Vector& keys = *arguments.vectors.back();
    // A value is copied only once the batch is through, since most that lead are soon beaten.
    Buffer<uint32_t> leaders;
    for (uint32_t row = 0; row < groups.size(); ++row) {
      Best& best = best_[groups[row]];
      if (values->isNull(row) || keys.isNull(row) || !offer(best, keys.value(row))) continue;
      best.row = row;
      leaders.push(row);
    }
    for (const uint32_t row : leaders) {
      if (Best& best = best_[groups[row]]; best.row == row)
        keep(best, isNested_ ? packed(values, row).view() : values->value(row));
    }
  }

  VectorPtr states() override {
    VectorBuilder keys(0);
    VectorBuilder values(0);
    for (const Best& best : best_) {
      best.isSet ? keys.add(best.key) : keys.addNull();
      values.add(best.value);
    }
    return std::make_shared<Vector>(
        Vector{.form = Vector::Form::Struct, .size = best_.size(), .children = {keys.finish(), values.finish()}});
  }

  void merge(std::span<const uint32_t> groups, const Vector& states) override {
    const Vector& keys = *states.children[0];
    for (size_t row = 0; row < groups.size(); ++row) {
      if (!keys.isNull(row) && offer(best_[groups[row]], keys.value(row)))
        keep(best_[groups[row]], states.children[1]->value(row));
    }
  }

  VectorPtr results() override {
    if (isNested_) return nestedResults();
    VectorBuilder values(type_.width());
    for (const Best& best : best_) best.isSet ? values.add(best.value) : values.addNull();
    return values.finish();
  }

  size_t memory() const override { return (best_.size() * sizeof(Best)) + bytes_; }

 private:
  struct Best {
    std::string key;
    std::string value;
    uint32_t row = 0;
    bool isSet = false;
  };

  static Output packed(const VectorPtr& values, uint32_t row) {
    Output bytes;
    appendBatch(bytes, {1, {take(values, {&row, 1})}});
    return bytes;
  }

  /// Returns whether the key is the best so far. Of equal keys, the first stays.
  bool offer(Best& best, Bytes key) {
    if (best.isSet && !(isGreatest_ ? key > best.key : key < best.key)) return false;
    bytes_ += key.size() - best.key.size();
    best.key = key;
    best.isSet = true;
    return true;
  }

  void keep(Best& best, Bytes value) {
    bytes_ += value.size() - best.value.size();
    best.value = value;
  }

  VectorPtr nestedResults() const {
    const VectorPtr null = makeConstant(type_, std::nullopt)->value;
    std::vector<VectorPtr> rows{take(null, {})};
    for (const Best& best : best_) rows.push_back(best.isSet ? readBatches(shareCopy(best.value))[0].vectors[0] : null);
    return concatenate(rows);
  }

  Type type_;
  bool isNested_;
  bool isGreatest_;
  std::vector<Best> best_;
  size_t bytes_ = 0;
};

template <class T>
class Quantile final : public Accumulator {
 public:
  Quantile(double fraction, bool isSingle) : fraction_(fraction), isSingle_(isSingle) {}

  void resize(size_t groups) override { entries_.resize(groups); }

  void add(std::span<const uint32_t> groups, const Batch& arguments) override {
    const Vector& vector = *arguments.vectors[0];
    if (vector.dictionary != dictionary_) flushTally();
    if (vector.form == Vector::Form::Dictionary && uint64_t{vector.dictionary->size} * entries_.size() <= kLargestTally)
      return tally(groups, vector);
    const Reader<T> values(vector);
    for (size_t row = 0; row < groups.size(); ++row) {
      if (!vector.isNull(row)) entries_[groups[row]].push({values[row], 1});
    }
    count_ += groups.size();
  }

  VectorPtr states() override {
    flushTally();
    const NewVector vector = newVector(0, entries_.size());
    for (size_t group = 0; group < entries_.size(); ++group) vector->strings[group] = entries_[group].view();
    vector->owners.push_back(std::make_shared<const std::vector<Buffer<Entry>>>(std::move(entries_)));
    return vector;
  }

  void merge(std::span<const uint32_t> groups, const Vector& states) override {
    for (size_t row = 0; row < groups.size(); ++row) {
      const Bytes bytes = states.value(row);
      copyBytes(entries_[groups[row]].extend(bytes.size() / sizeof(Entry)), bytes.data(), bytes.size());
    }
  }

  VectorPtr results() override {
    flushTally();
    const NewVector vector = newVector(sizeof(T), entries_.size());
    for (size_t group = 0; group < entries_.size(); ++group)
      entries_[group].empty() ? setNull(*vector, group) : setValue(*vector, group, quantileOf(entries_[group]));
    return vector;
  }

  size_t memory() const override { return (entries_.size() * 2 * Output::kSlack) + (count_ * sizeof(Entry)); }

 private:
  static constexpr uint64_t kLargestTally = 1 << 20;

  /// So many rows that have one value.
  struct [[gnu::packed]] Entry {
    T value;
    uint32_t count;
  };

  /// While groups and a dictionary's entries are few, rows are only counted.
  [[gnu::noinline]] void tally(std::span<const uint32_t> groups, const Vector& vector) {
    dictionary_ = vector.dictionary;
    const size_t width = dictionary_->size;
    const size_t added = (entries_.size() * width) - tally_.size();
    std::fill_n(tally_.extend(added), added, 0);
    uint32_t* counts = tally_.data();
    for (size_t row = 0; row < groups.size(); ++row)
      counts[(groups[row] * width) + vector.indices[row]] += vector.isNull(row) ? 0 : 1;
  }

  void flushTally() {
    for (size_t at = 0; at < tally_.size(); ++at) {
      if (tally_[at] == 0) continue;
      entries_[at / dictionary_->size].push({Reader<T>(*dictionary_)[at % dictionary_->size], tally_[at]});
      ++count_;
    }
    tally_.clear();
    dictionary_ = nullptr;
  }

  static bool isBefore(const Entry& a, const Entry& b) { return isLess<T>(a.value, b.value); }

  static int64_t rowsIn(std::span<const Entry> entries) {
    int64_t rows = 0;
    for (const Entry& entry : entries) rows += entry.count;
    return rows;
  }

  /// Halves the entries around their median until one holds the row of this rank. Returns that entry's position, with
  /// none greater before it and none less after it, and leaves the row's rank within it.
  static size_t select(std::span<Entry> entries, int64_t& rank) {
    size_t first = 0;
    while (entries.size() > 1) {
      const size_t half = entries.size() / 2;
      std::nth_element(entries.begin(), entries.begin() + half, entries.end(),
                       [](const Entry& a, const Entry& b) { return isBefore(a, b); });
      const int64_t below = rowsIn(entries.first(half));
      const bool isAbove = rank >= below;
      entries = isAbove ? entries.subspan(half) : entries.first(half);
      first += isAbove ? half : 0;
      rank -= isAbove ? below : 0;
    }
    return first;
  }

  T quantileOf(std::span<Entry> entries) const {
    const double position = fraction_ * static_cast<double>(rowsIn(entries) - 1);
    const double part = position - std::floor(position);
    auto rank = static_cast<int64_t>(position);
    const size_t at = select(entries, rank);
    const T low = entries[at].value;
    if (part == 0 || rank + 1 < entries[at].count) return low;
    return interpolate(low, std::ranges::min_element(entries.subspan(at + 1), isBefore)->value, part);
  }

  T interpolate(T low, T high, double part) const {
    if (high == low) return high;
    if constexpr (std::is_same_v<T, double>) {
      const double between = (low * (1 - part)) + (high * part);
      return isSingle_ ? static_cast<float>(between) : between;
    } else {
      // The fraction is taken as a multiple of 2^-63, so that the digits of a wide number are kept.
      using Unsigned = unsigned __int128;
      const Unsigned gap = static_cast<Unsigned>(high) - static_cast<Unsigned>(low);
      const auto share = static_cast<uint64_t>(part * 0x1p63);
      const Unsigned step = ((gap >> 63) * share) + ((((gap & INT64_MAX) * share) + (Unsigned{1} << 62)) >> 63);
      return static_cast<T>(static_cast<Unsigned>(low) + step);
    }
  }

  double fraction_;
  bool isSingle_;
  std::vector<Buffer<Entry>> entries_;
  VectorPtr dictionary_;
  /// For each group, how many rows have each entry of `dictionary_`.
  Buffer<uint32_t> tally_;
  size_t count_ = 0;
};

}  // namespace

std::unique_ptr<Accumulator> newChoice(const Type& type, bool isGreatest) {
  return std::make_unique<Choice>(type, isGreatest);
}

std::unique_ptr<Accumulator> newQuantile(const Type& type, double fraction) {
  return withNumber(type, [&]<class T>(T) -> std::unique_ptr<Accumulator> {
    return std::make_unique<Quantile<T>>(fraction, type.id == Type::Id::Float);
  });
}

}  // namespace floorplan::sql
