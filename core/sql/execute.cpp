#include "sql/execute.h"

#include <numeric>

#include "query/pruning.h"
#include "scan/scanner.h"
#include "scan/units.h"
#include "sql/filtering.h"
#include "sql/inputs.h"
#include "sql/nested.h"
#include "vector/reshape.h"
#include "vector/serialize.h"

namespace floorplan::sql {
namespace {

/// A part's output is held whole, so these bound what a part reads.
constexpr int64_t kUnitBytes = 48 * kMiB;
constexpr int64_t kUnitRows = 2 * kKiB * kKiB;
constexpr int64_t kPartitionRows = 200'000;
constexpr int64_t kPartitionBytes = 16 * kMiB;
constexpr int64_t kMostPartitions = 2'048;
constexpr size_t kBatchRows = 8'192;
/// Small row groups start to be read together, up to this many stored bytes.
constexpr int64_t kReadAheadBytes = 8 * kMiB;

Inputs inputsOf(const Stage& stage) {
  Inputs inputs;
  for (const ExpressionPtr& expression : stage.expressions()) inputs.add(*expression);
  return inputs;
}

Filter pruningFilter(const Table& table, const Stage& stage, bool prune) {
  std::vector<Filter> filters;
  for (const Step& step : stage.steps) {
    if (prune && !step.itemColumn) filters.push_back(impliedFilter(table, step.expression));
  }
  return Filter::allOf(std::move(filters));
}

void runSteps(std::span<const Step> steps, const Rows& rows, RowSink& sink) {
  if (rows.size() == 0) return;
  if (steps.empty()) return sink.add(rows);
  const Step& step = steps[0];
  if (!step.itemColumn) {
    const Buffer<uint32_t> kept = rowsWhere(*step.expression, rows);
    return kept.size() == rows.size() ? runSteps(steps.subspan(1), rows, sink)
                                      : runSteps(steps.subspan(1), Rows(rows, kept), sink);
  }
  const VectorPtr list = evaluate(*step.expression, rows);
  const Buffer<uint32_t> owners = rowsOfItems(*list);
  Rows items(rows, owners);
  items.set({*step.itemColumn}, list->children[0]);
  runSteps(steps.subspan(1), items, sink);
}

/// Sends some of a batch's rows through a stage, a few thousand at a time.
Task<> feed(const Stage& stage, const Batch& batch, Range positions, RowSink& sink) {
  const Rows all(batch);
  for (int64_t start = positions.start; start < positions.end && !sink.isSatisfied(); start += kBatchRows) {
    Buffer<uint32_t> some(std::min<int64_t>(kBatchRows, positions.end - start));
    std::iota(some.begin(), some.end(), start);
    runSteps(stage.steps, Rows(all, some), sink);
    co_await yieldToHost();
  }
}

Task<> feed(const Stage& stage, const Batch& batch, RowSink& sink) {
  return feed(stage, batch, {0, static_cast<int64_t>(batch.size)}, sink);
}

/// Feeds a stage from the table, in the table's order, so that every run adds numbers in the same order.
class TableFeed {
 public:
  TableFeed(const Table& table, const Stage& stage, bool prune, RowSink& sink)
      : table_(table),
        stage_(stage),
        inputs_(inputsOf(stage)),
        fields_(inputs_.fieldsOf(table)),
        filter_(pruningFilter(table, stage, prune)),
        sink_(sink) {}

  /// Returns the number of rows that were left out for a lost cell.
  Task<int64_t> run(Range rows) {
    const std::vector<int> columns = columnsOf(fields_);
    // Under a LIMIT, the first group may well be enough.
    int64_t budget = stage_.sink == Sink::Rows ? 0 : kReadAheadBytes;
    for (std::span groups = table_.groupsOf(rows); !groups.empty() && !sink_.isSatisfied(); budget = kReadAheadBytes) {
      std::deque<std::optional<Scanner>> scanners;
      Tasks starts;
      for (int64_t bytes = 0; !groups.empty() && bytes <= budget; groups = groups.subspan(1)) {
        bytes += sizeOf(table_, groups[0], columns).stored + (16 * kKiB);
        starts.push_back(start(groups[0], rows, scanners.emplace_back()));
      }
      co_await whenAll(std::move(starts));
      for (; !scanners.empty(); scanners.pop_front()) {
        if (scanners.front()) co_await drain(*scanners.front());
      }
    }
    co_return dropped_;
  }

 private:
  /// Reads as far as the first batch. There is no scanner for a group that is ruled out.
  Task<> start(const Group& group, Range rows, std::optional<Scanner>& scanner) {
    const RowRuns asked{group.rows.within(rows).shifted(-group.rows.start)};
    RowRuns runs = intersectRuns(asked, (co_await findCandidates(table_, group, filter_)).rows);
    if (runs.empty()) co_return;
    scanner.emplace(table_, group, fields_, std::move(runs)).next();
    co_await scanner->readAll();
  }

  Task<> drain(Scanner& scanner) {
    for (bool hasBatch = true; hasBatch && !sink_.isSatisfied(); hasBatch = scanner.next()) {
      const Batch batch = completeRows(co_await scanner.readAll());
      dropped_ += static_cast<int64_t>(scanner.size() - batch.size);
      runSteps(stage_.steps, inputs_.rowsOf(batch), sink_);
      co_await yieldToHost();
    }
  }

  const Table& table_;
  const Stage& stage_;
  Inputs inputs_;
  std::vector<TableField> fields_;
  Filter filter_;
  RowSink& sink_;
  int64_t dropped_ = 0;
};

Task<> mergeGroups(Grouping& grouping, std::span<const Output> pieces) {
  for (const Output& piece : pieces) {
    grouping.merge({nullptr, piece.view()});
    co_await yieldToHost();
  }
}

Task<> feedRows(const Stage& stage, std::span<const Output> pieces, Range kept, RowSink& sink) {
  for (const Output& piece : pieces) {
    for (const Batch& batch : readBatches({nullptr, piece.view()})) {
      const auto size = static_cast<int64_t>(batch.size);
      co_await feed(stage, batch, kept.within({0, size}), sink);
      kept = kept.shifted(-size);
    }
  }
}

/// Cuts a unit that is too large into equal parts.
void addUnit(std::vector<Range>& units, Range rows, int64_t bytes) {
  const int64_t parts = std::max(bytes / kUnitBytes, rows.size() / kUnitRows) + 1;
  const int64_t size = (rows.size() + parts - 1) / parts;
  for (int64_t start = rows.start; start < rows.end; start += size)
    units.push_back({start, std::min(start + size, rows.end)});
}

}  // namespace

ScanPlan planScan(const Table& table, const Plan& plan, int workers, bool prune) {
  const Filter filter = pruningFilter(table, plan.stages[0], prune);
  const std::vector<int> columns = columnsOf(inputsOf(plan.stages[0]).fieldsOf(table));
  std::vector<Group> groups;
  for (const Group& group : table.groups()) {
    if (!ruleOutGroup(table, group, filter)) groups.push_back(group);
  }
  ScanPlan scan;
  int64_t rows = 0;
  int64_t bytes = 0;
  for (const Range unit : planUnits(table, groups, columns, workers)) {
    const int64_t size = decodedSize(table, columns, {&unit, 1});
    addUnit(scan.units, unit, size);
    rows += unit.size();
    bytes += size;
  }
  const int64_t wanted =
      std::clamp<int64_t>(std::max(rows / kPartitionRows, bytes / kPartitionBytes), 1, kMostPartitions);
  scan.partitions = static_cast<int32_t>(std::bit_ceil(static_cast<uint32_t>(wanted)));
  return scan;
}

Task<PartOutput> runPart(const Table& table, const Plan& plan, const PartOrder& order, std::span<const Output> pieces,
                         int64_t& dropped) {
  const Stage& stage = plan.stages[order.stage];
  const std::unique_ptr<RowSink> sink = newSink(stage, order.part, order.partitions);
  const Stage* before = order.stage > 0 ? &plan.stages[order.stage - 1] : nullptr;
  if (!before) {
    dropped += co_await TableFeed(table, stage, order.prune, *sink)
                   .run(order.rows.value_or(Range()).within({0, table.rowCount()}));
  } else if (before->sink == Sink::Rows) {
    co_await feedRows(stage, pieces, order.kept.value_or(before->kept), *sink);
  } else if (before->sink == Sink::Order) {
    co_await feed(stage, sortBand(pieces, order.kept.value_or(before->kept)).batch, *sink);
  } else {
    Grouping grouping(before->aggregation);
    co_await mergeGroups(grouping, pieces);
    if (before->sink == Sink::Distinct) {
      std::vector<Output> partitions(order.partitions);
      grouping.deal(partitions);
      co_return joinPartitions(partitions);
    }
    co_await feed(stage, grouping.finish(), *sink);
  }
  co_return sink->finish();
}

}  // namespace floorplan::sql
