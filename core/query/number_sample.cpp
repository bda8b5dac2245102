#include "query/number_sample.h"

#include <algorithm>
#include <cmath>

#include "column/key.h"

namespace floorplan {
namespace {

constexpr size_t kMostNumbers = 16'384;

}  // namespace

/// The same on every run. A fixed place in each stretch would be fooled by values that repeat in a cycle.
int64_t NumberSample::randomBelow(int64_t limit) {
  randomState = (randomState * 6'364'136'223'846'793'005) + 1'442'695'040'888'963'407;
  return static_cast<int64_t>(randomState >> 16) % limit;
}

void NumberSample::keep(double number) {
  while (untilNext < 0) {
    numbers.push_back(number);
    if (numbers.size() > kMostNumbers) thin();
    const int64_t place = randomBelow(stride);
    untilNext += 1 + restOfStretch + place;
    restOfStretch = stride - 1 - place;
  }
}

void NumberSample::thin() {
  const size_t pairs = numbers.size() / 2;
  for (size_t pair = 0; pair < pairs; ++pair) numbers[pair] = numbers[(2 * pair) + (randomBelow(1 << 30) >> 29)];
  numbers.resize(pairs);
  stride *= 2;
}

void NumberSample::merge(const NumberSample& other) {
  while (stride < other.stride) thin();
  for (const double number : other.numbers) add(number, other.stride);
}

std::vector<double> quartilesOf(std::vector<WeightedNumber> numbers) {
  std::ranges::sort(numbers, {}, [](const WeightedNumber& entry) { return keyOfDouble(entry.number); });
  // From here on, each count takes in those before it.
  for (size_t i = 1; i < numbers.size(); ++i) numbers[i].count += numbers[i - 1].count;
  const auto numberAt = [&](int64_t rank) {
    return std::ranges::upper_bound(numbers, rank, {}, &WeightedNumber::count)->number;
  };
  std::vector<double> quartiles;
  for (int quarters = 1; quarters <= 3; ++quarters) {
    const int64_t position = quarters * (numbers.back().count - 1);
    const double low = numberAt(position / 4);
    const double high = numberAt((position + 3) / 4);
    const double part = static_cast<double>(position % 4) / 4;
    quartiles.push_back(low == high ? low : (low * (1 - part)) + (high * part));
  }
  return quartiles;
}

}  // namespace floorplan
