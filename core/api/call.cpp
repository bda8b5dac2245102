#include "api/call.h"

#include <new>

namespace floorplan {

Task<> Call::run() {
  arguments_.emplace(inputs_.at(0).view());
  table_ = findTable(handle_);
  // Every call carries what the full check has found, so no worker has anything to remember.
  for (const PartLeaf leaf : arguments_->get<std::vector<PartLeaf>>("distrusted")) table().distrust(leaf);
  for (const Operations operations : {tableOperations(), queryOperations(), writeOperations(), inspectOperations()}) {
    const auto found = std::ranges::find(operations, operation_, &Operation::name);
    if (found != operations.end()) co_return co_await found->run(*this);
  }
  fail(Cause::BadQuery, "There is no operation ", operation_, ".");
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
  reply(failure);
  return State::Failed;
}

Table& Call::table() const {
  if (!table_) fail(Cause::Io, "The table is closed.");
  return *table_;
}

int Call::checkedColumn(int column) const {
  if (column >= table().columnCount()) fail(Cause::BadQuery, "There is no column at position ", column, ".");
  return column;
}

int Call::column() const { return checkedColumn(arguments().get<int>("column")); }

std::vector<int> Call::columns(const char* name) const {
  const auto columns = arguments().get<std::vector<int>>(name);
  for (const int column : columns) checkedColumn(column);
  return columns;
}

Range Call::rowRange() const { return arguments().get<Range>("rows").within({0, table().rowCount()}); }

RowSet Call::rows() const {
  if (arguments().get<std::optional<Range>>("rows") || blobs().empty()) return RowSet::of(rowRange());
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

}  // namespace floorplan
