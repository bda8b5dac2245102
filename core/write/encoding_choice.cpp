#include "write/encoding_choice.h"

#include <cmath>

#include "vector/assemble.h"
#include "vector/reshape.h"

namespace floorplan {
namespace {

/// A sample is about as long as a page, since a codec finds more repeats in a longer one.
constexpr size_t kSampleValues = 16'384;
constexpr size_t kSampleBytes = 256 * kKiB;
/// Candidates are listed with the simplest to read first, and a later one must save this much to be taken.
constexpr double kWorthwhile = 0.98;

/// From the middle, since the first values of a sorted column are often unlike the rest.
ValueRun sampleOf(const Vector& flat) {
  ValueRun sample{flat, (flat.size - std::min(flat.size, kSampleValues)) / 2};
  const size_t most = std::min(flat.size, sample.begin + kSampleValues);
  sample.end = sample.begin;
  for (size_t bytes = 0; sample.end < most && bytes < kSampleBytes; ++sample.end)
    bytes += flat.flatValue(sample.end).size();
  return sample;
}

/// What all of a vector would take, if its sample encodes to `encoded`.
double scaledSize(ValueRun sample, Bytes encoded, const Compression& compression) {
  Output compressed;
  appendCompressed(compressed, compression, encoded);
  return static_cast<double>(compressed.size()) * static_cast<double>(sample.flat.size) /
         static_cast<double>(sample.size());
}

/// BYTE_STREAM_SPLIT is not among them, since Spark's vectorised reader refuses it.
std::vector<Encoding> deltaEncodingsOf(const ValueType& type) {
  if (type.physical == PhysicalType::Int32 || type.physical == PhysicalType::Int64)
    return {Encoding::DeltaBinaryPacked};
  if (type.physical != PhysicalType::ByteArray || type.kind == Kind::Decimal) return {};
  return {Encoding::DeltaLengthByteArray, Encoding::DeltaByteArray};
}

}  // namespace

EncodedValues::EncodedValues(const Leaf& leaf, const VectorPtr& values, DictionarySpan labels,
                             const WriteOptions& options)
    : leaf_(leaf), flat_(flatten(values)) {
  const bool keepsLabels = leaf.isCategorical && leaf.type.kind != Kind::Boolean;
  std::optional<Dictionary> dictionary =
      keepsLabels ? encodeCategorical(leaf.type, *values, labels) : buildDictionary(leaf.type, *values);
  if (dictionary) {
    entries_ = vectorOf(std::make_shared<const Values>(std::move(dictionary->values)));
    indices_ = std::move(dictionary->indices);
  }
  const std::vector<Choice> choices = candidates(options);
  choice_ = choices[0];
  if (choices.size() == 1 || flat_->size == 0) return;
  for (double least = INFINITY; const Choice choice : choices) {
    const double size = estimateSize(choice, options.compression);
    if (size >= least * kWorthwhile) continue;
    least = size;
    choice_ = choice;
  }
}

std::vector<EncodedValues::Choice> EncodedValues::candidates(const WriteOptions& options) const {
  std::vector<Choice> choices;
  if (entries_) {
    const int width = std::bit_width(std::max<size_t>(entries_->size, 2) - 1);
    choices.push_back({Encoding::RleDictionary, width});
    // These codecs give each byte a code by how common it is, which works best where no index straddles two bytes.
    const Codec codec = options.compression.codec;
    const auto aligned = static_cast<int>(std::bit_ceil(static_cast<unsigned>(width)));
    if ((codec == Codec::Zstd || codec == Codec::Gzip) && aligned != width && aligned <= 16)
      choices.push_back({Encoding::RleDictionary, aligned});
    if (leaf_.isCategorical) return choices;
  }
  // PLAIN does not beat a dictionary of values that repeat this often, and it is the slowest to try.
  constexpr size_t kManyRepeats = 16;
  if (!entries_ || entries_->size * kManyRepeats > flat_->size) choices.push_back({Encoding::Plain});
  if (!options.triesDeltas) return choices;
  for (const Encoding encoding : deltaEncodingsOf(leaf_.type)) choices.push_back({encoding});
  return choices;
}

double EncodedValues::estimateSize(Choice choice, const Compression& compression) const {
  constexpr double kPageHeaderSize = 20;
  const ValueRun sample = sampleOf(*flat_);
  Output encoded;
  append(encoded, choice, sample);
  const double size = scaledSize(sample, encoded.view(), compression);
  if (!usesDictionary(choice.encoding)) return size;
  const ValueRun entries = sampleOf(*entries_);
  encoded.clear();
  appendEncoded(encoded, Encoding::Plain, leaf_.type.physical, entries);
  return size + scaledSize(entries, encoded.view(), compression) + kPageHeaderSize;
}

void EncodedValues::append(Output& out, Choice choice, ValueRun values) const {
  if (usesDictionary(choice.encoding))
    appendIndices(out, std::span(indices_).subspan(values.begin, values.size()), choice.width);
  else
    appendEncoded(out, choice.encoding, leaf_.type.physical, values);
}

}  // namespace floorplan
