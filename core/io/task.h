#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "base/finding.h"

namespace floorplan {

/// Has the running job resume `waiter` next. Defined in job.cpp.
void resumeSoon(std::coroutine_handle<> waiter);

/// The part of a coroutine's promise that does not depend on its result.
struct TaskState {
  std::coroutine_handle<> waiter;
  std::exception_ptr failure;
  bool started = false;

  struct WakeWaiter : std::suspend_always {
    std::coroutine_handle<> waiter;
    void await_suspend(std::coroutine_handle<>) const noexcept {
      if (waiter) resumeSoon(waiter);
    }
  };

  static std::suspend_always initial_suspend() noexcept { return {}; }
  WakeWaiter final_suspend() const noexcept { return {{}, waiter}; }
  [[gnu::noinline]] void unhandled_exception() noexcept { failure = std::current_exception(); }
};

template <class T>
struct TaskResult : TaskState {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
  T take() { return std::move(*value); }
};

template <>
struct TaskResult<void> : TaskState {
  void return_void() {}
  void take() {}
};

/// Work that may wait for bytes. It starts when awaited, and destroying it cancels it.
/// One that never waits returns like a plain call: WebAssembly has no tail calls for symmetric transfer to rely on.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskResult<T> {
    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Runs it to its first wait, if it has not started. Returns whether it has finished.
  bool start() {
    if (!std::exchange(handle_.promise().started, true)) handle_.resume();
    return handle_.done();
  }

  bool await_ready() { return start(); }
  void await_suspend(std::coroutine_handle<> waiter) { handle_.promise().waiter = waiter; }
  T await_resume() {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return handle_.promise().take();
  }

  struct Finished {
    Task& task;
    bool await_ready() { return task.start(); }
    void await_suspend(std::coroutine_handle<> waiter) { task.await_suspend(waiter); }
    void await_resume() {}
  };

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

/// `co_await attempt(task())` gives the task's failure as a value.
template <class T>
struct [[nodiscard]] Attempt {
  Task<T> task;

  bool await_ready() { return task.start(); }
  void await_suspend(std::coroutine_handle<> waiter) { task.await_suspend(waiter); }
  [[gnu::noinline]] Result<T> await_resume() {
    return attempt([this] { return task.await_resume(); });
  }
};

template <class T>
Attempt<T> attempt(Task<T> task) {
  return {std::move(task)};
}

using Tasks = std::vector<Task<>>;

/// Lets a task that has a result run among others.
template <class T>
Task<> readInto(Task<T> task, T& result) {
  result = co_await task;
}

/// Runs the tasks side by side, so that their reads go out in the same rounds. Fails as the first that failed.
Task<> whenAll(Tasks tasks);

/// Runs weighted tasks side by side, a few at a time, so that the bytes they hold at once stay near a budget.
class Waves {
 public:
  void add(Task<> task, int64_t weight);
  Task<> run();

 private:
  std::vector<Tasks> waves_;
  int64_t lastWeight_ = 0;
};

}  // namespace floorplan
