#include "query/filter_scan.h"

#include <algorithm>

#include "query/filter_evaluator.h"

namespace floorplan {
namespace {

class FilterScan {
 public:
  FilterScan(const Table& table, const Filter& filter, Range rows, bool prune, Output& bitmap)
      : table_(table), filter_(filter), fields_(filter.fields()), rows_(rows), prune_(prune), bitmap_(bitmap) {}

  Task<FilterResult> run() {
    bitmap_.assign((rows_.size() + 7) / 8, 0);
    const RowRuns all{rows_};
    co_await scanGroups(table_, fields_, all,
                        [this](const Group& group, RowRuns runs) { return scanGroup(group, std::move(runs)); });
    co_return std::move(result_);
  }

 private:
  Task<> scanGroup(const Group& group, RowRuns runs) {
    if (prune_) {
      const Range whole = runs[0];
      const Candidates candidates = co_await findCandidates(table_, group, filter_);
      runs = intersectRuns(runs, candidates.rows);
      for (const Range skipped : invertRuns(runs, whole)) {
        result_.skipped.push_back({group.part, group.rowGroup, skipped.shifted(group.rows.start), candidates.reason});
      }
    }
    if (runs.empty()) co_return;
    result_.groupsRead.push_back(group.rows.start);
    FilterEvaluator evaluator(table_, filter_, fields_);
    for (Scanner scanner(table_, group, fields_, std::move(runs)); scanner.next();) {
      record(co_await evaluator.run(scanner), scanner);
      co_await yieldToHost();
    }
  }

  void record(const RowMask& matches, Scanner& scanner) {
    result_.matches += static_cast<int64_t>(matches.count());
    if (scanner.runs().size() > 1) return matches.forEach([&](size_t row) { setBits(scanner.rowAt(row), 1); });
    for (int64_t row = scanner.rowAt(0); const uint64_t word : matches.words()) {
      setBits(row, static_cast<uint32_t>(word));
      setBits(row + 32, static_cast<uint32_t>(word >> 32));
      row += 64;
    }
  }

  /// It may write into the bitmap's slack.
  void setBits(int64_t row, uint32_t bits) {
    const int64_t at = row - rows_.start;
    char* word = bitmap_.data() + (at / 8);
    store(word, load<uint64_t>(word) | (uint64_t{bits} << (at % 8)));
  }

  const Table& table_;
  const Filter& filter_;
  std::vector<TableField> fields_;
  Range rows_;
  bool prune_;
  Output& bitmap_;
  FilterResult result_;
};

}  // namespace

FilterPlan planFilterScan(const Table& table, const Filter& filter, bool prune, int workers) {
  FilterPlan plan{.rowGroups = std::ssize(table.groups())};
  std::vector<Group> kept;
  for (const Group& group : table.groups()) {
    const std::optional<SkipReason> reason = prune ? ruleOutGroup(table, group, filter) : std::nullopt;
    if (reason)
      plan.skipped.push_back({group.part, group.rowGroup, group.rows, *reason});
    else
      kept.push_back(group);
  }
  plan.units = planUnits(table, kept, columnsOf(filter.fields()), workers);
  return plan;
}

Task<FilterResult> scanFilter(const Table& table, const Filter& filter, Range rows, bool prune, Output& bitmap) {
  co_return co_await FilterScan(table, filter, rows, prune, bitmap).run();
}

}  // namespace floorplan
