#include "write/chunk_writer.h"

#include "column/key.h"
#include "encoding/hybrid.h"
#include "format/statistics.h"
#include "thrift/writer.h"
#include "write/dictionary_builder.h"

namespace floorplan {
namespace {

constexpr size_t kPageRows = 20'000;
constexpr size_t kLongestBound = 1024;

class StatisticsBuilder {
 public:
  explicit StatisticsBuilder(const ValueType& type) : type_(type), isNumeric_(hasNumericKey(type) && !type.isText()) {
    // Bounds follow the order of the numbers as they are stored.
    if (type.bits > 0 && type.needsRebasing()) type_ = resolveType(element::physical(type.physical));
  }

  void add(Bytes value) {
    if (type_.isFloat() && isNan(type_, value)) return static_cast<void>(hasNan_ = true);
    const uint64_t number = isNumeric_ ? numericKey(type_, value) : 0;
    const Bytes key = isNumeric_ ? Bytes() : type_.isText() ? value : keyOf(type_, value, scratch_);
    if (!min_ || std::pair(number, key) < std::pair(min_->number, Bytes(min_->key)))
      min_ = {number, std::string(key), value};
    if (!max_ || std::pair(number, key) > std::pair(max_->number, Bytes(max_->key)))
      max_ = {number, std::string(key), value};
  }

  Statistics finish(int64_t nulls, std::deque<std::string>& kept) const {
    Statistics statistics{.nullCount = nulls};
    // Engines that put NaN above every number skip it if bounds leave it out, so a chunk with one gets none.
    const bool isOrdered =
        type_.kind != Kind::Int96 && type_.kind != Kind::Interval && type_.kind != Kind::Geometry && !hasNan_;
    if (!isOrdered || !min_ || std::max(min_->value.size(), max_->value.size()) > kLongestBound) return statistics;
    statistics.minValue = kept.emplace_back(bound(min_->value, '\x80'));
    statistics.maxValue = kept.emplace_back(bound(max_->value, '\0'));
    statistics.isMinValueExact = statistics.isMaxValueExact = true;
    return statistics;
  }

 private:
  struct Extreme {
    uint64_t number;
    std::string key;
    Bytes value;
  };

  /// The specification wants a zero as the minimum negative, and as the maximum positive.
  std::string bound(Bytes value, char signOfZero) const {
    std::string bytes(value);
    if (type_.isFloat() && asDouble(type_, value) == 0) bytes.back() = signOfZero;
    return bytes;
  }

  ValueType type_;
  bool isNumeric_;
  bool hasNan_ = false;
  std::optional<Extreme> min_;
  std::optional<Extreme> max_;
  Output scratch_;
};

class ChunkWriter {
 public:
  ChunkWriter(Output& out, const Leaf& leaf, const Slice& slice, DictionarySpan labels)
      : out_(out),
        leaf_(leaf),
        cursor_(slice),
        dictionary_(buildDictionary(leaf, slice, labels)),
        statistics_(leaf.type) {}

  Task<ColumnMetaData> run(std::deque<std::string>& kept) {
    const auto start = static_cast<int64_t>(out_.size());
    const Encoding encoding = dictionary_ ? Encoding::RleDictionary : Encoding::Plain;
    meta_ = {.type = leaf_.type.physical, .encodings = {Encoding::Plain, Encoding::Rle}, .codec = Codec::Snappy};
    meta_.pathInSchema.emplace(leaf_.names.begin(), leaf_.names.end());
    meta_.encodingStats = {{PageType::DataPage, encoding, 0}};
    if (dictionary_) writeDictionary();
    meta_.dataPageOffset = static_cast<int64_t>(out_.size());
    for (; !cursor_.atEnd(); ++meta_.encodingStats->back().count) {
      writeDataPage(encoding);
      co_await yieldToHost();
    }
    meta_.totalCompressedSize = static_cast<int64_t>(out_.size()) - start;
    meta_.statistics = statistics_.finish(nulls_, kept);
    co_return std::move(meta_);
  }

 private:
  void appendPlain(Bytes value) {
    if (leaf_.type.width == 0) values_ += bytesOf(static_cast<uint32_t>(value.size()));
    values_ += value;
  }

  void writePage(PageHeader header, Bytes body) {
    compressed_.clear();
    appendSnappy(compressed_, body);
    header.uncompressedPageSize = static_cast<int32_t>(body.size());
    header.compressedPageSize = static_cast<int32_t>(compressed_.size());
    header.crc = static_cast<int32_t>(crc32Of(compressed_.view()));
    const Output bytes = thrift::serialize(header);
    (out_ += bytes.view()) += compressed_.view();
    meta_.totalUncompressedSize += static_cast<int64_t>(bytes.size() + body.size());
  }

  void writeDictionary() {
    const Values& values = dictionary_->values;
    std::vector<bool> isUsed(values.count);
    for (const uint32_t index : dictionary_->indices) isUsed[index] = true;
    for (size_t i = 0; i < values.count; ++i) {
      appendPlain(values[i]);
      if (isUsed[i]) statistics_.add(values[i]);
    }
    meta_.dictionaryPageOffset = static_cast<int64_t>(out_.size());
    meta_.encodings.push_back(Encoding::RleDictionary);
    meta_.encodingStats->insert(meta_.encodingStats->begin(), {PageType::DictionaryPage, Encoding::Plain, 1});
    writePage({.type = PageType::DictionaryPage,
               .dictionaryPageHeader = DictionaryPageHeader{static_cast<int32_t>(values.count), Encoding::Plain}},
              values_.view());
  }

  /// Takes a page's worth of whole rows, and returns how many values they have.
  size_t takeRows() {
    repetitions_.clear();
    definitions_.clear();
    values_.clear();
    size_t values = 0;
    for (size_t rows = 0; !cursor_.atEnd(); cursor_.advance()) {
      if (cursor_.repetition() == 0 && (rows++ == kPageRows || values_.size() >= kMiB || definitions_.size() >= kMiB))
        break;
      if (leaf_.maxRepetition > 0) repetitions_.push(cursor_.repetition());
      definitions_.push(cursor_.definition());
      if (!cursor_.hasValue()) continue;
      ++values;
      if (dictionary_) continue;
      appendPlain(cursor_.value());
      statistics_.add(cursor_.value());
    }
    return values;
  }

  void appendLevels(const Buffer<uint8_t>& levels, uint8_t maxLevel) {
    if (maxLevel == 0) return;
    const size_t start = body_.size();
    body_.extend(4);
    appendHybrid(body_, levels, std::bit_width(maxLevel));
    store(body_.data() + start, static_cast<uint32_t>(body_.size() - start - 4));
  }

  void appendValues(size_t count) {
    if (dictionary_) {
      const int width = static_cast<int>(std::bit_width(std::max<size_t>(dictionary_->values.count, 2) - 1));
      body_.push(static_cast<char>(width));
      appendHybrid(body_, std::span(dictionary_->indices).subspan(std::exchange(written_, written_ + count), count),
                   width);
    } else if (leaf_.type.kind == Kind::Boolean) {
      for (size_t i = 0; i < count; ++i) {
        if (i % 8 == 0) body_.push(0);
        *(body_.end() - 1) = static_cast<char>(*(body_.end() - 1) | (values_[i] << (i % 8)));
      }
    } else {
      body_ += values_.view();
    }
  }

  void writeDataPage(Encoding encoding) {
    const size_t values = takeRows();
    const auto entries = static_cast<int32_t>(definitions_.size());
    body_.clear();
    appendLevels(repetitions_, leaf_.maxRepetition);
    appendLevels(definitions_, leaf_.maxDefinition);
    appendValues(values);
    writePage(
        {.type = PageType::DataPage, .dataPageHeader = DataPageHeader{entries, encoding, Encoding::Rle, Encoding::Rle}},
        body_.view());
    meta_.numValues += entries;
    nulls_ += entries - static_cast<int64_t>(values);
  }

  Output& out_;
  const Leaf& leaf_;
  Cursor cursor_;
  std::optional<Dictionary> dictionary_;
  size_t written_ = 0;
  StatisticsBuilder statistics_;
  int64_t nulls_ = 0;
  ColumnMetaData meta_;
  Buffer<uint8_t> repetitions_;
  Buffer<uint8_t> definitions_;
  Output values_;
  Output body_;
  Output compressed_;
};

}  // namespace

Task<ColumnMetaData> writeChunk(Output& out, const Leaf& leaf, const Slice& slice, DictionarySpan labels,
                                std::deque<std::string>& kept) {
  co_return co_await ChunkWriter(out, leaf, slice, labels).run(kept);
}

}  // namespace floorplan
