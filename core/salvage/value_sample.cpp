#include "salvage/value_sample.h"

#include <cmath>

#include "base/compact_sort.h"
#include "base/text.h"
#include "salvage/evidence.h"

namespace floorplan {
namespace {

using Look = ValueSample::Look;

constexpr size_t kSampled = 128;

std::vector<Bytes> pick(const Values& values) {
  const size_t count = std::min(values.count, kSampled);
  std::vector<Bytes> picked;
  for (uint64_t i = 0; i < count; ++i) picked.push_back(values[count == 1 ? 0 : i * (values.count - 1) / (count - 1)]);
  return picked;
}

double asFloat(Bytes value) { return value.size() == 8 ? load<double>(value) : load<float>(value); }

double asInteger(Bytes value) {
  return static_cast<double>(value.size() == 8 ? load<int64_t>(value) : load<int32_t>(value));
}

/// Integers of the sizes that data has are, as floats, absurdly small or large. Real floats are neither.
void judgeNumbers(ValueSample& sample, std::span<const Bytes> picked) {
  size_t likely = 0;
  size_t unlikely = 0;
  size_t denormal = 0;
  for (const Bytes value : picked) {
    const double size = std::abs(asFloat(value));
    const bool isNanOrZero = size == 0 || (!std::isfinite(size) && allZero(value.substr(0, 2)));
    if (isNanOrZero) continue;
    ++(size > 1e-12 && size < 1e15 ? likely : unlikely);
    if (size < (value.size() == 8 ? 1e-308 : 1e-38)) ++denormal;
  }
  if (likely + unlikely > 0) sample.look = likely > unlikely * 4 ? Look::Floats : Look::Integers;
  sample.areDenormal = denormal > 0 && denormal * 10 >= (likely + unlikely) * 9;
}

/// Nanoseconds within a day, then a Julian day between the years 1 and 9999.
bool isInt96(Bytes value) {
  constexpr uint64_t kNanosInDay = 86'400'000'000'000;
  const auto day = load<uint32_t>(value.substr(8));
  return load<uint64_t>(value) < kNanosInDay && day > 1'721'000 && day < 5'374'000;
}

bool isText(Bytes value) {
  const auto isControl = [](char c) { return c >= 0 && c < '\t'; };
  return isUtf8(value) && std::ranges::none_of(value, isControl);
}

/// Each letter is a class in either case, and digits are one, since a counter's digits change from page to page.
size_t classOf(uint8_t byte) {
  const unsigned letter = (byte | 0x20U) - 'a';
  if (letter < 26) return letter;
  if (isDigit(static_cast<char>(byte))) return 26;
  if (byte == ' ') return 27;
  if (byte == 0) return 28;
  return byte < ' ' ? 29 : byte < 0x80 ? 30 : 31;
}

void countBytes(ValueSample& sample, std::span<const Bytes> picked) {
  constexpr size_t kCountedOfEach = 64;
  float total = 0;
  for (const Bytes value : picked) {
    for (const char byte : value.substr(0, kCountedOfEach)) {
      ++sample.bytes[classOf(static_cast<uint8_t>(byte))];
      ++total;
    }
  }
  for (float& share : sample.bytes) share /= std::max(total, 1.0F);
}

Look lookOfBytes(std::span<const Bytes> picked, uint32_t width) {
  if (std::ranges::all_of(picked, &Bytes::empty)) return Look::Nothing;
  if (width == 12 && std::cmp_greater(2 * std::ranges::count_if(picked, isInt96), picked.size())) return Look::Int96;
  return std::ranges::all_of(picked, isText) ? Look::Text : Look::Binary;
}

void measure(ValueSample& sample, std::vector<double> numbers, size_t count) {
  std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
  if (numbers.empty()) return;
  sample.first = numbers.front();
  sample.last = numbers.back();
  if (sample.isNumbers() && count > 1 && std::ranges::is_sorted(numbers))
    sample.step = (sample.last - sample.first) / static_cast<double>(count - 1);
  compactSort(numbers);
  sample.median = numbers[numbers.size() / 2];
  sample.spread = numbers[numbers.size() * 3 / 4] - numbers[numbers.size() / 4];
}

bool isWithinFactor(double a, double b, double factor) {
  return std::abs(a) <= std::abs(b) * factor && std::abs(b) <= std::abs(a) * factor;
}

bool haveLikeSpread(const ValueSample& a, const ValueSample& b) {
  return std::abs(a.median - b.median) <= (a.spread + b.spread) / 4 && isWithinFactor(a.spread, b.spread, 2);
}

bool continues(const ValueSample& a, const ValueSample& b) {
  const bool stepsAgree = b.count == 1 || isWithinFactor(a.step, b.step, 2);
  return a.step > 0 && stepsAgree && b.first >= a.last && b.first - a.last <= std::max(4 * a.step, 1.0);
}

double costOfNumbers(const ValueSample& a, const ValueSample& b) {
  if (continues(a, b)) return cost::kContinues;
  // A sorted column that starts again is more likely another sorted column.
  if (a.step > 0 && b.step > 0 && b.first < a.last) return cost::kUnlike / 2;
  if (haveLikeSpread(a, b)) return cost::kAlike;
  const double scale = std::abs(a.median) + a.spread;
  return isWithinFactor(scale, std::abs(b.median) + b.spread, 4) ? 0 : cost::kUnlike;
}

double costOfBytes(const ValueSample& a, const ValueSample& b) {
  double distance = 0;
  for (size_t i = 0; i < a.bytes.size(); ++i) distance += std::abs(a.bytes[i] - b.bytes[i]);
  if (distance < 0.25 && isWithinFactor(a.median, b.median, 1.25)) return cost::kAlike;
  return distance < 0.6 && isWithinFactor(a.median, b.median, 2) ? 0 : cost::kUnlike;
}

}  // namespace

ValueSample ValueSample::of(const Values& values) {
  const std::vector<Bytes> picked = pick(values);
  ValueSample sample{.count = picked.size()};
  const bool areNumbers = values.width == 4 || values.width == 8;
  if (areNumbers) {
    judgeNumbers(sample, picked);
  } else {
    sample.look = lookOfBytes(picked, values.width);
    countBytes(sample, picked);
  }
  std::vector<double> numbers;
  for (const Bytes value : picked) {
    const auto read = sample.look == Look::Floats ? asFloat : asInteger;
    numbers.push_back(areNumbers ? read(value) : static_cast<double>(value.size()));
  }
  measure(sample, std::move(numbers), values.count);
  return sample;
}

double costOfFollowing(const ValueSample& previous, const ValueSample& next) {
  if (previous.look == Look::Nothing || next.look == Look::Nothing) return 0;
  // A few values are alike or unlike by chance.
  constexpr double kTellingCount = 16;
  const double weight = std::min(static_cast<double>(std::min(previous.count, next.count)) / kTellingCount, 1.0);
  if (previous.look != next.look) return cost::kOtherKind * weight;
  return weight * (next.isNumbers() ? costOfNumbers(previous, next) : costOfBytes(previous, next));
}

}  // namespace floorplan
