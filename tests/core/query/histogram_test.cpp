#include "query/histogram.h"
#include "support/testing.h"

namespace floorplan::test {
namespace {

Histogram histogramOf(const ValueType& type, std::span<const double> numbers) {
  Histogram histogram(type);
  for (const double number : numbers) histogram.add(bytesOf(number), number, 1);
  return histogram;
}

using BinSummary = std::tuple<int64_t, std::optional<std::string>, std::optional<std::string>>;

std::vector<BinSummary> summaryOf(const Histogram& histogram) {
  std::vector<BinSummary> bins;
  for (const HistogramBin& bin : histogram.bins()) bins.emplace_back(bin.count, bin.values.min, bin.values.max);
  return bins;
}

void checkExactCounts(const Histogram& histogram, std::span<const double> numbers) {
  int64_t total = 0;
  for (const HistogramBin& bin : histogram.bins()) {
    if (bin.count == 0) continue;
    const auto isInside = [&](double number) {
      return number >= load<double>(Bytes(*bin.values.min)) && number <= load<double>(Bytes(*bin.values.max));
    };
    REQUIRE(bin.count == std::ranges::count_if(numbers, isInside));
    total += bin.count;
  }
  REQUIRE(total == std::ssize(numbers));
}

TEST_CASE("Merged histograms are that of all their values, with exact counts") {
  const ValueType type = plainType(PhysicalType::Double);
  Random random;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    std::vector<double> all;
    Histogram merged(type);
    for (int parts = 0; parts < 3; ++parts) {
      std::vector<double> numbers(random.below(30));
      const int exponent = static_cast<int>(random.below(12)) - 6;
      const double middle = static_cast<double>(random.below(200)) - 100;
      for (double& number : numbers) number = middle + std::ldexp(static_cast<double>(random.below(64)), exponent);
      const Histogram part = histogramOf(type, numbers);
      merged.merge(part.bins(), part.level());
      all.insert(all.end(), numbers.begin(), numbers.end());
    }
    checkExactCounts(merged, all);
    REQUIRE(summaryOf(merged) == summaryOf(histogramOf(type, all)));
  }
}

TEST_CASE("A histogram spans the whole range of doubles") {
  using Limits = std::numeric_limits<double>;
  const ValueType type = plainType(PhysicalType::Double);
  const std::vector numbers{Limits::denorm_min(), -Limits::denorm_min(), 0.0, Limits::max(), Limits::lowest(), 1.0};
  checkExactCounts(histogramOf(type, numbers), numbers);
}

}  // namespace
}  // namespace floorplan::test
