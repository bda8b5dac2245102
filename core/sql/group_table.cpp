#include "sql/group_table.h"

#include "column/key.h"
#include "vector/order.h"
#include "vector/reshape.h"

namespace floorplan::sql {
namespace {

bool isCanonical(const Type& type) {
  if (type.isReal()) return false;
  if (!type.isStored()) return true;
  if (!type.stored.isFlat()) return false;
  const ValueType& value = type.stored.value();
  return value.comparesAsBytes() || (value.width > 0 && value.kind != Kind::Interval);
}

}  // namespace

[[gnu::noinline]] void PairNumbering::number(std::span<uint32_t> firsts, const uint32_t* seconds) {
  constexpr uint32_t kSide = 384;
  if (grid_.empty()) grid_.assign(uint64_t{kSide} * kSide, Numbering::kNone);
  uint32_t* grid = grid_.data();
  for (uint32_t& first : firsts) {
    const uint32_t second = *seconds++;
    first = first < kSide && second < kSide ? numbering_.ofPlace(grid[(first * kSide) + second])
                                            : numbering_.of((uint64_t{first} << 32) | second);
  }
}

KeyNumbering::KeyNumbering(const Type& type)
    : type_(type), isShort_(type.width() > 0 && type.width() <= sizeof(uint64_t)), isCanonical_(isCanonical(type)) {}

inline uint64_t KeyNumbering::wordOf(Bytes value) const {
  if (!isCanonical_)
    return type_.isStored() ? numericKey(type_.stored.value(), value) : keyOfDouble(load<double>(value));
  if (value.size() == sizeof(uint64_t)) return load<uint64_t>(value);
  uint64_t word = 0;
  copyBytes(&word, value.data(), value.size());
  return word;
}

Bytes KeyNumbering::bytesAt(const Vector& values, size_t row) {
  if (isCanonical_) return values.value(row);
  scratch_.clear();
  appendOrderKey(scratch_, type_.stored, values, row);
  return scratch_.view();
}

[[gnu::always_inline]] inline uint32_t KeyNumbering::numberAt(const Vector& flat, size_t row) {
  return isShort_ ? numbering_.of(wordOf(flat.flatValue(row))) : numbering_.of(bytesAt(flat, row));
}

[[gnu::noinline]] void KeyNumbering::numberEntries(const Vector& values, uint32_t* numbers) {
  if (dictionary_ != values.dictionary) {
    dictionary_ = values.dictionary;
    entryNumbers_.assign(dictionary_->size, kNoRow);
  }
  const uint8_t* nulls = values.nulls.empty() ? nullptr : values.nulls.data();
  const uint32_t* indices = values.form == Vector::Form::Constant ? nullptr : values.indices.data();
  uint32_t* known = entryNumbers_.data();
  for (size_t row = 0, size = values.size; row < size; ++row) {
    if (nulls && nulls[row] != 0) {
      numbers[row] = numbering_.ofNull();
      continue;
    }
    const uint32_t entry = indices ? indices[row] : 0;
    if (known[entry] == kNoRow) known[entry] = numberAt(*dictionary_, entry);
    numbers[row] = known[entry];
  }
}

/// Neighbouring rows often have the same value, as days and sorted keys do.
[[gnu::noinline]] void KeyNumbering::numberWords(const Vector& flat, uint32_t* numbers) {
  const uint8_t* nulls = flat.nulls.empty() ? nullptr : flat.nulls.data();
  const char* words = flat.data;
  uint64_t last = 0;
  uint32_t lastNumber = kNoRow;
  for (size_t row = 0, size = flat.size; row < size; ++row) {
    if (nulls && nulls[row] != 0) {
      numbers[row] = numbering_.ofNull();
      continue;
    }
    const auto word = load<uint64_t>(words + (row * sizeof last));
    if (word != last || lastNumber == kNoRow) lastNumber = numbering_.of(last = word);
    numbers[row] = lastNumber;
  }
}

[[gnu::noinline]] void KeyNumbering::number(const Vector& values, uint32_t* numbers) {
  if (values.dictionary) return numberEntries(values, numbers);
  if (isCanonical_ && values.width == sizeof(uint64_t)) return numberWords(values, numbers);
  for (size_t row = 0; row < values.size; ++row)
    numbers[row] = values.isNull(row) ? numbering_.ofNull() : numberAt(values, row);
}

void KeyNumbering::hash(const Vector& values, uint64_t* hashes) {
  for (size_t row = 0; row < values.size; ++row) {
    const uint64_t word = values.isNull(row) ? 0 : isShort_ ? wordOf(values.value(row)) : hashOf(bytesAt(values, row));
    // The multiplier is not that of the hash tables, or one partition would crowd one end of them.
    const uint64_t mixed = (hashes[row] ^ word ^ (word >> 32)) * 0xD6E8'FEB8'6659'FD93;
    hashes[row] = mixed ^ (mixed >> 32);
  }
}

GroupTable::GroupTable(std::span<const Type> keys)
    : columns_(keys.begin(), keys.end()), pairs_(keys.empty() ? 0 : keys.size() - 1) {}

std::span<const uint32_t> GroupTable::add(const Batch& keys) {
  columns_.empty() ? groups_.assign(keys.size, 0) : groups_.resize(keys.size);
  numbers_.resize(keys.size);
  for (size_t key = 0; key < columns_.size(); ++key) {
    columns_[key].number(*keys.vectors[key], key == 0 ? groups_.data() : numbers_.data());
    if (key > 0) pairs_[key - 1].number(groups_, numbers_.data());
  }
  const size_t groups = !pairs_.empty()     ? pairs_.back().size()
                        : !columns_.empty() ? columns_[0].size()
                                            : std::min<size_t>(size_ + keys.size, 1);
  isNewestEmpty_ = groups == size_;
  if (!isNewestEmpty_) keepFirstRows(keys);
  size_ = groups;
  return groups_;
}

/// Groups are numbered as they appear, so a row starts one if it has the next number.
[[gnu::noinline]] void GroupTable::keepFirstRows(const Batch& keys) {
  uint32_t* end = numbers_.data();
  auto next = static_cast<uint32_t>(size_);
  for (uint32_t row = 0; const uint32_t group : groups_) {
    if (group == next) {
      *end++ = row;
      ++next;
    }
    ++row;
  }
  firstRows_.push_back(take(keys, {numbers_.data(), end}));
}

size_t GroupTable::memory() const {
  size_t bytes = 0;
  for (const KeyNumbering& column : columns_) bytes += column.memory() + (size_ * sizeof(uint64_t));
  for (const PairNumbering& pair : pairs_) bytes += pair.memory();
  return bytes;
}

Batch GroupTable::keys() const { return concatenate(firstRows_); }

std::vector<Buffer<uint32_t>> GroupTable::partition(const Batch& keys, size_t partitions) {
  Buffer<uint64_t> hashes;
  hashes.assign(keys.size, 0);
  for (size_t key = 0; key < columns_.size() && partitions > 1; ++key)
    columns_[key].hash(*keys.vectors[key], hashes.data());
  std::vector<Buffer<uint32_t>> groups(partitions);
  for (uint32_t group = 0; group < keys.size; ++group) groups[((hashes[group] >> 32) * partitions) >> 32].push(group);
  return groups;
}

}  // namespace floorplan::sql
