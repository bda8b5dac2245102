#include "scan/scanner.h"

#include <numeric>

#include "scan/units.h"
#include "vector/reshape.h"

namespace floorplan {
namespace {

/// A reader holds a few megabytes at most for each leaf, however large its chunk.
int64_t weightOf(const Table& table, const Group& group, TableField field) {
  return std::min(table.sizeOf(group, field.column).stored, 2 * kMiB * field.field->leafCount);
}

Task<> readField(const Table& table, const Group& group, TableField field, const RowRuns& runs, ReadOptions options,
                 VectorPtr& vector) {
  vector = co_await FieldReader(table, group, field, runs, options).read(runs);
}

Task<> consumeGroup(const Table& table, const Group& group, std::span<const TableField> fields, RowRuns runs,
                    const std::function<void(const Batch&, Scanner&)>& consume) {
  for (Scanner scanner(table, group, fields, std::move(runs)); scanner.next();) {
    consume(co_await scanner.readAll(), scanner);
    co_await yieldToHost();
  }
}

}  // namespace

Scanner::Scanner(const Table& table, const Group& group, std::span<const TableField> fields, RowRuns rows)
    : table_(table),
      group_(group),
      fields_(fields),
      covered_(withShortGaps(rows)),
      asked_(std::move(rows)),
      left_(asked_),
      batchRows_(batchRows(table, group, columnsOf(fields))),
      readers_(fields.size()) {}

bool Scanner::next() {
  runs_.clear();
  coveredRuns_.clear();
  if (left_.empty()) return false;
  // The batch is cut from the covered rows, so that its gaps count towards its size too.
  int64_t room = batchRows_;
  int64_t asked = 0;
  for (const Range run : runsFrom(covered_, left_[0].start)) {
    const int64_t start = std::max(run.start, left_[0].start);
    coveredRuns_.push_back({start, std::min(run.end, start + room)});
    room -= coveredRuns_.back().size();
    if (room == 0) break;
  }
  const int64_t end = coveredRuns_.back().end;
  for (size_t i = 0; i < left_.size() && left_[i].start < end; ++i)
    asked += std::min(left_[i].end, end) - left_[i].start;
  runs_ = takeRows(left_, asked);
  size_ = static_cast<size_t>(asked);
  positions_.clear();
  if (asked < batchRows_ - room) findPositions(runs_, coveredRuns_, positions_);
  run_ = runStart_ = 0;
  vectors_.assign(fields_.size(), nullptr);
  return true;
}

int64_t Scanner::rowAt(size_t position) {
  if (position < runStart_) run_ = runStart_ = 0;
  while (std::cmp_greater_equal(position - runStart_, runs_[run_].size()))
    runStart_ += static_cast<size_t>(runs_[run_++].size());
  return group_.rows.start + runs_[run_].start + static_cast<int64_t>(position - runStart_);
}

Task<> Scanner::load(size_t field) {
  std::unique_ptr<FieldReader>& reader = readers_[field];
  if (!reader) reader = std::make_unique<FieldReader>(table_, group_, fields_[field], covered_, ReadOptions{});
  const VectorPtr covered = co_await reader->read(coveredRuns_);
  vectors_[field] = positions_.empty() ? covered : take(covered, positions_);
  // A search of thousands of columns has a reader for each, so one is held only while it has rows left.
  if (left_.empty()) reader.reset();
}

Task<VectorPtr> Scanner::read(size_t field) {
  if (!vectors_[field]) co_await load(field);
  co_return vectors_[field];
}

Task<> Scanner::prefetch(std::span<const size_t> fields) {
  Waves waves;
  for (const size_t field : fields) {
    if (!vectors_[field]) waves.add(load(field), static_cast<int64_t>(size_) * 8);
  }
  co_await waves.run();
}

Task<Batch> Scanner::readAll() {
  std::vector<size_t> all(fields_.size());
  std::iota(all.begin(), all.end(), 0);
  co_await prefetch(all);
  co_return Batch{size_, vectors_};
}

Task<> scanGroups(const Table& table, std::span<const TableField> fields, std::span<const Range> rows, GroupScan scan) {
  if (rows.empty()) co_return;
  const std::vector<int> columns = columnsOf(fields);
  Waves waves;
  for (const Group& group : table.groupsOf({rows.front().start, rows.back().end})) {
    RowRuns runs = runsWithin(rows, group.rows);
    // A waiting scan holds its decoded pages as well as its bytes.
    if (!runs.empty()) waves.add(scan(group, std::move(runs)), 3 * sizeOf(table, group, columns).stored);
  }
  co_await waves.run();
}

Task<> scan(const Table& table, std::span<const TableField> fields, std::span<const Range> rows,
            std::function<void(const Batch&, Scanner&)> consume) {
  co_await scanGroups(table, fields, rows, [&](const Group& group, RowRuns runs) {
    return consumeGroup(table, group, fields, std::move(runs), consume);
  });
}

Task<std::vector<Batch>> gather(const Table& table, std::span<const TableField> fields, const RowSet& rows,
                                ReadOptions options) {
  std::vector<Batch> batches;
  if (rows.runs.empty()) co_return batches;
  std::deque<RowRuns> runsOfGroups;
  Waves waves;
  for (const Group& group : table.groupsOf({rows.runs.front().start, rows.runs.back().end})) {
    RowRuns within = runsWithin(rows.runs, group.rows);
    if (within.empty()) continue;
    const RowRuns& runs = runsOfGroups.emplace_back(std::move(within));
    // The vectors stay where they are when `batches` grows.
    const std::span vectors =
        batches.emplace_back(static_cast<size_t>(countRows(runs)), std::vector<VectorPtr>(fields.size())).vectors;
    for (size_t f = 0; f < fields.size(); ++f)
      waves.add(readField(table, group, fields[f], runs, options, vectors[f]), weightOf(table, group, fields[f]));
  }
  co_await waves.run();
  if (!rows.order.empty()) batches = {take(concatenate(batches), rows.order)};
  co_return batches;
}

}  // namespace floorplan
