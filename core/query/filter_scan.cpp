#include "query/filter_scan.h"

#include <algorithm>

#include "base/simd.h"
#include "query/value_test.h"

namespace floorplan {
namespace {

/// A filter bound to one row group, with a reader for each of its tests.
class Evaluator {
 public:
  Evaluator(const Table& table, const Group& group, const Filter& filter, const RowRuns& wanted)
      : table_(table), group_(group), filter_(filter), wanted_(wanted) {
    for (const Filter& child : filter.children) children_.emplace_back(table, group, child, wanted);
  }

  /// Sets one byte of `passes` for each row of `runs`.
  Task<> run(std::span<const Range> runs, std::span<uint8_t> passes) {
    if (filter_.form == Filter::Form::Test) co_return co_await runTest(runs, passes);
    const bool isAll = filter_.form == Filter::Form::All;
    std::ranges::fill(passes, isAll ? 1 : 0);
    // Once no row is left, a conjunction reads no more. The alternatives of a search all read in the same rounds.
    Waves waves;
    for (Evaluator& child : children_) {
      if (!isAll)
        waves.add(child.combineInto(runs, passes, false), std::ssize(passes) * 2);
      else if (simd::findNth(passes.data(), passes.size(), 1, 0) < passes.size())
        co_await child.combineInto(runs, passes, true);
    }
    co_await waves.run();
  }

 private:
  struct Tester {
    LeafReader reader;
    ValueTest test;
  };

  /// A search of thousands of columns has a test for each, so one holds its reader only while it has rows left.
  Task<> runTest(std::span<const Range> runs, std::span<uint8_t> passes) {
    const Test& test = filter_.test;
    if (!tester_)
      tester_ = std::make_unique<Tester>(LeafReader(table_, group_, test.ref, wanted_, Purpose::Scan),
                                         ValueTest(test, leafOf(table_, test.ref).type));
    tester_->test.run(co_await tester_->reader.read(runs), passes.data());
    if (runs.back().end == wanted_.back().end) tester_.reset();
  }

  Task<> combineInto(std::span<const Range> runs, std::span<uint8_t> passes, bool isAll) {
    Buffer<uint8_t> own(passes.size());
    co_await run(runs, own);
    std::ranges::transform(passes, own, passes.begin(),
                           [=](uint8_t a, uint8_t b) -> uint8_t { return isAll ? a & b : a | b; });
  }

  const Table& table_;
  const Group& group_;
  const Filter& filter_;
  const RowRuns& wanted_;
  std::unique_ptr<Tester> tester_;
  std::vector<Evaluator> children_;
};

class FilterScan {
 public:
  FilterScan(const Table& table, const Filter& filter, Range rows, bool prune, Output& bitmap)
      : table_(table), filter_(filter), columns_(filter.columns()), rows_(rows), prune_(prune), bitmap_(bitmap) {}

  Task<FilterResult> run() {
    bitmap_.assign((rows_.size() + 7) / 8, 0);
    const RowRuns all{rows_};
    co_await scanGroups(table_, columns_, all,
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
    const RowRuns wanted = runs;
    Evaluator evaluator(table_, group, filter_, wanted);
    const int64_t batchSize = columns_.empty() ? 64 * kKiB : batchRows(table_, group, columns_);
    Buffer<uint8_t> passes;
    for (std::span<Range> rest = runs; !rest.empty();) {
      const RowSet batch{takeRows(rest, batchSize)};
      passes.resize(batch.size());
      co_await evaluator.run(batch.runs, passes);
      record(batch.runs, group.rows.start - rows_.start, passes.data());
      co_await yieldToHost();
    }
  }

  /// Reads `passes` a vector at a time, into its buffer's slack at the end.
  [[gnu::noinline]] void record(std::span<const Range> runs, int64_t shift, const uint8_t* passes) {
    for (const Range run : runs) {
      for (int64_t done = 0; done < run.size(); done += 16) {
        uint32_t bits = simd::bitsOf(load<simd::U8x16>(passes + done) != 0);
        if (run.size() - done < 16) bits &= (1U << (run.size() - done)) - 1;
        if (bits == 0) continue;
        result_.matches += std::popcount(bits);
        const int64_t at = run.start + shift + done;
        char* word = bitmap_.data() + (at / 8);
        store(word, load<uint32_t>(word) | (bits << (at % 8)));
      }
      passes += run.size();
    }
  }

  const Table& table_;
  const Filter& filter_;
  std::vector<int> columns_;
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
  plan.units = planUnits(table, kept, filter.columns(), workers);
  return plan;
}

Task<FilterResult> scanFilter(const Table& table, const Filter& filter, Range rows, bool prune, Output& bitmap) {
  co_return co_await FilterScan(table, filter, rows, prune, bitmap).run();
}

}  // namespace floorplan
