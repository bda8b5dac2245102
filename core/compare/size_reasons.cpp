#include "compare/size_reasons.h"

#include <cmath>

namespace floorplan::compare {
namespace {

/// Smaller changes, as a share of the whole, are not worth explaining.
constexpr double kNoticeable = 0.02;

double share(int64_t part, int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<int64_t>(whole, 1));
}

bool differ(double a, double b) { return std::abs(a - b) > kNoticeable * std::max(a, b); }

/// Writers list the encodings of levels and of a dictionary's page in different ways, so those are left out.
std::vector<std::string> valueEncodings(const ColumnFacts& facts) {
  std::vector<std::string> names;
  if (facts.dictionaries > 0) names.emplace_back("a dictionary");
  for (const std::string& name : facts.encodings) {
    const bool isOfValues = name != "RLE" && name != "BIT_PACKED" && !name.ends_with("_DICTIONARY");
    if (isOfValues && (name != "PLAIN" || facts.dictionaries < facts.chunks)) names.push_back(name);
  }
  return names;
}

class Explanation {
 public:
  Explanation(const ColumnFacts& before, const ColumnFacts& after)
      : before_(before), after_(after), grew_(share(after.bytes, after.rows) > share(before.bytes, before.rows)) {}

  std::vector<SizeReason> run() {
    rows();
    if (!differ(share(before_.bytes, before_.rows), share(after_.bytes, after_.rows))) return std::move(reasons_);
    if (before_.chunks == 0 || after_.chunks == 0) return std::move(reasons_);
    const size_t known = reasons_.size();
    storage();
    dictionary();
    nulls();
    order();
    rowGroups();
    if (reasons_.size() == known)
      add(Factor::Values, "other values, or another order, which compress ", grew_ ? "less well" : "better");
    return std::move(reasons_);
  }

 private:
  void add(Factor factor, const auto&... parts) { reasons_.push_back({factor, message(parts...)}); }

  void rows() {
    const bool hasMore = after_.rows > before_.rows;
    if (!differ(static_cast<double>(before_.rows), static_cast<double>(after_.rows))) return;
    if (hasMore == (after_.bytes > before_.bytes))
      add(Factor::Rows, std::abs(after_.rows - before_.rows), hasMore ? " more" : " fewer", " rows");
  }

  void storage() {
    if (before_.codecs != after_.codecs) add(Factor::Codec, listed(after_.codecs), ", was ", listed(before_.codecs));
    const std::vector<std::string> was = valueEncodings(before_);
    const std::vector<std::string> is = valueEncodings(after_);
    if (was != is) add(Factor::Encoding, "encoded with ", listed(is), ", was ", listed(was));
    if (before_.type != after_.type) add(Factor::Type, after_.type, ", was ", before_.type);
  }

  void dictionary() {
    const double more = share(after_.fallbacks, after_.chunks) - share(before_.fallbacks, before_.chunks);
    if (grew_ && more > kNoticeable) {
      add(Factor::Dictionary, "its dictionary fell back in ", after_.fallbacks, " of ",
          Counted{after_.chunks, "chunk"});
    }
    if (!grew_ && more < -kNoticeable && after_.dictionaries > 0)
      add(Factor::Dictionary, "its dictionary falls back less often");
  }

  /// Nulls mostly save space, but a few among equal values break their runs, so either way is a reason.
  void nulls() {
    if (!before_.nulls || !after_.nulls) return;
    if (std::abs(share(*after_.nulls, after_.rows) - share(*before_.nulls, before_.rows)) <= kNoticeable) return;
    add(Factor::Nulls, Percent{*after_.nulls, after_.rows}, " null, was ", Percent{*before_.nulls, before_.rows});
  }

  void order() {
    if (grew_ && before_.isOrdered == true && after_.isOrdered == false) add(Factor::Order, "no longer in order");
    if (!grew_ && before_.isOrdered == false && after_.isOrdered == true) add(Factor::Order, "now in order");
  }

  void rowGroups() {
    constexpr double kMuch = 3;
    const double ratio = share(after_.rows, after_.chunks) / share(before_.rows, before_.chunks);
    if (grew_ ? ratio * kMuch <= 1 : ratio >= kMuch) {
      add(Factor::RowGroups, grew_ ? "smaller" : "larger", " row groups: ", Counted{after_.chunks, "chunk"}, ", was ",
          before_.chunks);
    }
  }

  const ColumnFacts& before_;
  const ColumnFacts& after_;
  /// In bytes for each row.
  bool grew_;
  std::vector<SizeReason> reasons_;
};

}  // namespace

Names namesOf(Factor) {
  static constexpr std::string_view kNames[] = {"rows",  "type",  "codec",      "dictionary", "encoding",
                                                "nulls", "order", "row-groups", "values"};
  return kNames;
}

std::vector<SizeReason> explainSize(const ColumnFacts& before, const ColumnFacts& after) {
  if (!differ(static_cast<double>(before.bytes), static_cast<double>(after.bytes))) return {};
  return Explanation(before, after).run();
}

}  // namespace floorplan::compare
