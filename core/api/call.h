#pragma once

#include "api/arguments.h"
#include "base/json_writer.h"
#include "scan/projection.h"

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
  const Output& input(size_t index) const { return inputs_.at(index); }
  State step();
  std::span<const Fetch> fetches() const { return job_->fetches(); }
  Range progress() const { return job_ ? job_->progress() : Range{}; }
  /// The first is JSON: the result, or the finding that the call failed with.
  std::span<const Output> outputs() const { return outputs_; }

  // For the operations.
  int handle() const { return handle_; }
  template <Record T>
  T arguments() const {
    return arguments_->as<T>();
  }
  std::span<const Output> blobs() const { return std::span(inputs_).subspan(1); }
  Table& table() const;
  /// These check arguments against the table.
  int column(int position) const;
  std::vector<int> columns(std::vector<int> positions) const;
  Range rowRange(Range rows) const;
  /// The range if there is one, or else the row numbers in the first blob, as doubles.
  RowSet rows(std::optional<Range> range) const;
  /// The same, once this worker has the footers of those rows.
  Task<RowSet> loadRows(std::optional<Range> range) const;

  void setJson(Output json) { outputs_[0] = std::move(json); }
  void attach(Output blob) { outputs_.push_back(std::move(blob)); }

 private:
  Task<> run();

  std::string operation_;
  int handle_;
  std::vector<Output> inputs_;
  std::vector<Output> outputs_;
  std::optional<Arguments> arguments_;
  /// Held here, so that closing a table never pulls it from under a running call.
  std::shared_ptr<Table> table_;
  std::shared_ptr<const void> groups_;
  std::optional<Job> job_;
};

/// The table that the host knows by `handle`, or null.
std::shared_ptr<Table> findTable(int handle);

}  // namespace floorplan
