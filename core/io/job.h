#pragma once

#include <chrono>
#include <deque>
#include <span>

#include "base/buffer.h"
#include "io/task.h"

namespace floorplan {

/// One range that the host must read into `bytes`.
struct Fetch {
  int source;
  Range range;
  std::shared_ptr<Output> bytes;
};

/// A coroutine's wait for bytes. It lives in that coroutine's frame.
struct PendingRead {
  int source = 0;
  Range range;
  /// A gap up to this size is cheaper to read than to ask for apart.
  int64_t mergeGap = 0;
  std::optional<SharedBytes> result;
  std::coroutine_handle<> waiter;

  bool await_ready() const { return result.has_value(); }
  void await_suspend(std::coroutine_handle<> handle);
  SharedBytes await_resume() { return std::move(*result); }
};

/// Runs one task, which does no I/O itself. The host calls `step` until it is done, filling `fetches` in between.
class Job {
 public:
  enum class State : uint8_t { Done, NeedsBytes, Paused };

  explicit Job(Task<> task) : task_(std::move(task)) {}

  /// Works for one slice of time. Throws the task's failure.
  State step();
  std::span<const Fetch> fetches() const { return fetches_; }

  /// The job whose `step` is running.
  static Job& current();

  void report(int64_t done, int64_t total) { progress_ = {done, total}; }
  Range progress() const { return progress_; }

 private:
  friend struct PendingRead;
  friend struct Pause;
  friend void resumeSoon(std::coroutine_handle<> waiter);

  bool sliceIsOver() const { return std::chrono::steady_clock::now() >= sliceEnd_; }
  void planFetches();

  Task<> task_;
  std::deque<std::coroutine_handle<>> ready_;
  std::vector<PendingRead*> waiting_;
  std::vector<Fetch> fetches_;
  std::chrono::steady_clock::time_point sliceEnd_;
  Range progress_;
};

struct Pause {
  static bool await_ready() { return !Job::current().sliceIsOver(); }
  static void await_suspend(std::coroutine_handle<> handle) { Job::current().ready_.push_back(handle); }
  static void await_resume() {}
};

/// `co_await yieldToHost()` in a long loop lets the host cancel the job, or serve a more urgent one.
inline Pause yieldToHost() { return {}; }

}  // namespace floorplan
