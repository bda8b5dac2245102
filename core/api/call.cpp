#include "api/call.h"

#include <new>

#include "api/operation.h"

namespace floorplan {

Task<> Call::run() {
  arguments_.emplace(inputs_.at(0).view());
  table_ = findTable(handle_);
  if (table_) groups_ = table_->holdGroups();
  // Every call carries what the full check has found, so no worker has anything to remember.
  for (const PartLeaf leaf : arguments_->get<std::vector<PartLeaf>>("distrusted")) table().distrust(leaf);
  co_await findOperation(operation_).run(*this);
}

Call::State Call::step() {
  if (!job_) {
    outputs_.resize(1);
    job_.emplace(run());
  }
  Finding failure;
  try {
    return static_cast<State>(job_->step());
  } catch (const Failure& thrown) {
    failure = thrown.finding;
  } catch (const std::bad_alloc&) {
    job_.reset();
    failure = finding(Cause::TooLarge, "This needs more memory than there is. Ask for fewer rows or columns at once.");
  }
  outputs_.resize(1);
  setJson(toJson(failure));
  return State::Failed;
}

Table& Call::table() const {
  if (!table_) fail(Cause::Io, "The table is closed.");
  return *table_;
}

int Call::column(int position) const {
  if (position >= table().columnCount()) fail(Cause::BadQuery, "There is no column at position ", position, ".");
  return position;
}

std::vector<int> Call::columns(std::vector<int> positions) const {
  for (const int position : positions) column(position);
  return positions;
}

Range Call::rowRange(Range rows) const { return rows.within({0, table().rowCount()}); }

RowSet Call::rows(std::optional<Range> range) const {
  if (range || blobs().empty()) return RowSet::of(rowRange(range.value_or(Range{})));
  std::vector<int64_t> numbers(blobs()[0].size() / sizeof(double));
  const auto rowCount = static_cast<double>(table().rowCount());
  for (size_t i = 0; i < numbers.size(); ++i) {
    const auto number = load<double>(blobs()[0].data() + (i * sizeof(double)));
    const bool exists = number >= 0 && number < rowCount;
    if (!exists) fail(Cause::BadQuery, "A row is asked for that the table does not have.");
    numbers[i] = static_cast<int64_t>(number);
  }
  return RowSet::of(numbers);
}

Task<RowSet> Call::loadRows(std::optional<Range> range) const {
  RowSet wanted = rows(range);
  co_await table().loadFiles(wanted.runs);
  co_return wanted;
}

}  // namespace floorplan
