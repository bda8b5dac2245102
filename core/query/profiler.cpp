#include "query/profiler.h"

#include <xxhash.h>

#include <algorithm>

#include "base/characters.h"
#include "base/simd.h"
#include "column/key.h"
#include "query/filter.h"
#include "vector/cell_text.h"
#include "vector/order.h"

namespace floorplan {
namespace {

/// Gives one row group's values to a counter. A dictionary's indices are tallied, so that each entry reaches it once.
template <class Counter>
class Feed {
 public:
  Feed(FieldType type, bool isLengths, bool salvage, Counter& counter)
      : type_(type), isLengths_(isLengths), salvage_(salvage), counter_(counter) {}

  void add(const Vector& vector) {
    int64_t lost = 0;
    for (const LostRows& run : vector.lost) lost += static_cast<int64_t>(run.end - run.begin);
    const size_t missing = simd::countEqual(vector.nulls.data(), vector.nulls.size(), 1);
    counter_.addMissing(static_cast<int64_t>(missing) - lost, lost);
    if (isLengths_) return addLengths(vector);
    if (!type_.isFlat()) return addNested(vector);
    if (vector.dictionary) return tally(vector, missing);
    for (size_t row = 0; row < vector.size; ++row) {
      if (!vector.isNull(row)) counter_.add(vector.flatValue(row), 1);
    }
  }

  void flush() {
    for (size_t i = 0; i < counts_.size(); ++i) {
      if (counts_[i] > 0) counter_.add(dictionary_->flatValue(i), counts_[i]);
    }
    counted_ = 0;
  }

 private:
  [[gnu::noinline]] void tally(const Vector& vector, size_t missing) {
    if (vector.dictionary != dictionary_ || counted_ > INT32_MAX) {
      flush();
      dictionary_ = vector.dictionary;
      counts_.assign(dictionary_->size, 0);
    }
    uint32_t* counts = counts_.data();
    for (const uint32_t index : vector.indices) ++counts[index];
    // A constant has no indices, and a null has the index 0.
    counts[0] += static_cast<uint32_t>(vector.size - vector.indices.size() - missing);
    counted_ += static_cast<int64_t>(vector.size);
  }

  /// A list's or map's length is in items, and that of bytes in bytes. A struct is one thing.
  void addLengths(const Vector& vector) {
    for (size_t row = 0; row < vector.size; ++row) {
      if (vector.isNull(row)) continue;
      const bool isList = vector.form == Vector::Form::List;
      const int64_t length = isList           ? vector.offsets[row + 1] - vector.offsets[row]
                             : type_.isFlat() ? vector.value(row).size()
                                              : 1;
      counter_.add(bytesOf(length), 1);
    }
  }

  void addNested(const Vector& vector) {
    for (size_t row = 0; row < vector.size; ++row) {
      if (vector.isNull(row)) continue;
      if (vector.form == Vector::Form::List) counter_.addLength(vector.offsets[row + 1] - vector.offsets[row], 1);
      key_.clear();
      appendOrderKey(key_, type_, vector, row);
      std::optional<CellText> cells;
      counter_.addNested(key_.view(), [&](size_t size) {
        return cells.emplace(type_, vector, CellOptions{salvage_, size}).at(row).text;
      });
    }
  }

  FieldType type_;
  bool isLengths_;
  bool salvage_;
  Counter& counter_;
  VectorPtr dictionary_;
  Buffer<uint32_t> counts_;
  int64_t counted_ = 0;
  Output key_;
};

template <class Counter>
Task<> feedGroup(const Table& table, const Group& group, ProfiledField subject, RowRuns runs, Counter& counter) {
  Feed feed(subject.field.type(table), subject.isLengths, table.salvages(), counter);
  for (Scanner scanner(table, group, {&subject.field, 1}, std::move(runs)); scanner.next();) {
    feed.add(*co_await scanner.read(0));
    co_await yieldToHost();
  }
  feed.flush();
}

template <class Counter>
Task<> feedRows(const Table& table, ProfiledField subject, std::span<const Range> rows, Counter& counter) {
  co_await scanGroups(table, {&subject.field, 1}, rows, [&](const Group& group, RowRuns runs) {
    return feedGroup(table, group, subject, std::move(runs), counter);
  });
}

/// One to one, so that no two numbers are ever taken for the same.
uint64_t scatter(uint64_t key) {
  key = (key ^ (key >> 32)) * 0x9E37'79B9'7F4A'7C15;
  key = (key ^ (key >> 29)) * 0xBF58'476D'1CE4'E5B9;
  return key ^ (key >> 32);
}

uint64_t hashOf(const ValueType& type, Bytes value, Output& scratch) {
  if (hasNumericKey(type)) return scatter(numericKey(type, value));
  const Bytes key = keyOf(type, value, scratch);
  return XXH64(key.data(), key.size(), 0);
}

struct Recounter {
  const ValueType& type;
  CommonValues& common;
  Output scratch;

  void add(Bytes value, int64_t count) { common.add(hashOf(type, value, scratch), count); }
  void addNested(Bytes key, const auto&) { add(key, 1); }
  void addLength(int64_t, int64_t) {}
  void addMissing(int64_t, int64_t) {}
};

}  // namespace

ProfiledField::ProfiledField(const Table& table, TableField whole, bool lengths) : field(whole), isLengths(lengths) {
  if (!lengths || whole.type(table).isFlat()) return;
  field.isShapeOnly = true;
}

const ValueType& ProfiledField::type(const Table& table) const {
  static const ValueType kLength = resolveType(element::physical(PhysicalType::Int64));
  return isLengths ? kLength : comparedType(table, field);
}

Profiler::Profiler(const ValueType& type)
    : type_(type), hasHistogram_(type.isNumber() || type.isTemporal()), histogram_(type) {}

void Profiler::addToSum(double number) {
  const double sum = totals_.sum + number;
  if (std::isfinite(sum))
    sumError_ += std::abs(totals_.sum) >= std::abs(number) ? totals_.sum - sum + number : number - sum + totals_.sum;
  totals_.sum = sum;
}

void Profiler::add(Bytes value, int64_t count) {
  totals_.count += count;
  counts_.add(hashOf(type_, value, scratch_), value, false, count);
  const double number = hasHistogram_ ? asDouble(type_, value) : NAN;
  if (type_.isNumber()) {
    addToSum(number * static_cast<double>(count));
    totals_.spread.merge({static_cast<double>(count), number});
    totals_.sample.add(number, count);
  } else if (type_.comparesAsBytes() && type_.width == 0) {
    addLength(type_.isText() ? characterCount(value) : std::ssize(value), count);
  }
  // The histogram keeps the extremes of what it counts.
  if (std::isfinite(number))
    histogram_.add(value, number, count);
  else
    totals_.extremes.add(type_, value);
}

void Profiler::addNested(Bytes key, const std::function<Bytes(size_t)>& text) {
  ++totals_.count;
  counts_.add(hashOf(type_, key, scratch_), text(ValueCounts::kLongestValue + 4), false, 1);
  keepIfExtreme(key, [&] { return text(SIZE_MAX); });
}

void Profiler::keepIfExtreme(Bytes key, const std::function<Bytes()>& text) {
  Extremes& keys = totals_.keys;
  if (!keys.min || key < *keys.min) {
    keys.min = key;
    totals_.extremes.min = text();
  }
  if (!keys.max || key > *keys.max) {
    keys.max = key;
    totals_.extremes.max = text();
  }
}

void Profiler::addMissing(int64_t nulls, int64_t lost) {
  totals_.nulls += nulls;
  totals_.lost += lost;
}

void Profiler::merge(const PartialProfile& other) {
  totals_.count += other.count;
  addMissing(other.nulls, other.lost);
  addToSum(other.sum);
  totals_.spread.merge(other.spread);
  totals_.sample.merge(other.sample);
  totals_.lengths.merge(other.lengths);
  if (other.keys.min) {
    keepIfExtreme(*other.keys.min, [&] { return Bytes(*other.extremes.min); });
    keepIfExtreme(*other.keys.max, [&] { return Bytes(*other.extremes.max); });
  } else {
    totals_.extremes.add(type_, other.extremes);
  }
  histogram_.merge(other.bins, other.binLevel);
  counts_.mergeRegisters(other.registers, other.isExact);
  for (const CountedValue& value : other.values)
    counts_.add(static_cast<uint64_t>(value.hash), value.value, value.isCut, value.count);
}

PartialProfile Profiler::partial() const {
  PartialProfile partial = totals_;
  partial.sum += sumError_;
  partial.bins = histogram_.bins();
  partial.binLevel = histogram_.level();
  for (const HistogramBin& bin : partial.bins) partial.extremes.add(type_, bin.values);
  partial.values = counts_.values();
  partial.registers = counts_.registers();
  partial.isExact = counts_.isExact();
  return partial;
}

Task<PartialProfile> profileRows(const Table& table, ProfiledField subject, std::span<const Range> rows) {
  Profiler profiler(subject.type(table));
  co_await feedRows(table, subject, rows, profiler);
  co_return profiler.partial();
}

Task<> recountRows(const Table& table, ProfiledField subject, std::span<const Range> rows, CommonValues& common) {
  Recounter recounter{subject.type(table), common};
  co_await feedRows(table, subject, rows, recounter);
}

}  // namespace floorplan
