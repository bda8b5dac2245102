#pragma once

#include "api/arguments.h"
#include "base/json_writer.h"
#include "scan/row_batch.h"

namespace floorplan {

/// One request from the host: JSON and blobs of bytes in, and the same out. The host steps it until it is done, filling
/// its fetches in between, and cancels it by destroying it.
class Call {
 public:
  enum class State : uint8_t { Done, NeedsBytes, Paused, Failed };

  /// `handle` is the host's name for the table, or for whatever else the operation keeps between calls.
  Call(std::string operation, int handle) : operation_(std::move(operation)), handle_(handle) {}

  /// Room for the host to fill before the first step. The first input is the arguments.
  Output& addInput(size_t size) { return inputs_.emplace_back(size); }
  State step();
  std::span<const Fetch> fetches() const { return job_->fetches(); }
  Range progress() const { return job_ ? job_->progress() : Range{}; }
  /// The first is JSON: the result, or the finding that the call failed with.
  std::span<const Output> outputs() const { return outputs_; }

  // For the operations.
  int handle() const { return handle_; }
  const Arguments& arguments() const { return *arguments_; }
  std::span<const Output> blobs() const { return std::span(inputs_).subspan(1); }
  Table& table() const;
  /// Arguments that many operations share, checked against the table.
  int column() const;
  std::vector<int> columns(const char* name = "columns") const;
  /// The range `rows`, or else the row numbers in the first blob, as doubles.
  RowSet rows() const;
  Range rowRange() const;

  Output& json() { return outputs_[0]; }
  template <class T>
  void reply(const T& value) {
    json() = toJson(value);
  }
  void attach(Output blob) { outputs_.push_back(std::move(blob)); }

 private:
  Task<> run();
  int checkedColumn(int column) const;

  std::string operation_;
  int handle_;
  std::vector<Output> inputs_;
  std::vector<Output> outputs_;
  std::optional<Arguments> arguments_;
  /// Held here, so that closing a table never pulls it from under a running call.
  std::shared_ptr<Table> table_;
  std::optional<Job> job_;
};

struct Operation {
  std::string_view name;
  Task<> (*run)(Call&);
};

using Operations = std::span<const Operation>;
Operations tableOperations();
Operations queryOperations();
Operations writeOperations();
Operations inspectOperations();

/// The table that the host knows by `handle`, or null.
std::shared_ptr<Table> findTable(int handle);

}  // namespace floorplan
