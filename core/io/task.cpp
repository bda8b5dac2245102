#include "io/task.h"

#include "io/job.h"

namespace floorplan {

Task<> whenAll(Tasks tasks) {
  for (Task<>& task : tasks) {
    task.start();
    co_await yieldToHost();
  }
  // A task that still waits for bytes must not be destroyed, so every one ends before any failure is thrown.
  for (Task<>& task : tasks) co_await Task<>::Finished{task};
  for (Task<>& task : tasks) task.await_resume();
}

void Waves::add(Task<> task, int64_t weight) {
  constexpr int64_t kBudget = 24 * kMiB;
  constexpr int64_t kOverhead = 8 * kKiB;
  if (waves_.empty() || lastWeight_ >= kBudget) {
    waves_.emplace_back();
    lastWeight_ = 0;
  }
  waves_.back().push_back(std::move(task));
  lastWeight_ += weight + kOverhead;
}

Task<> Waves::run() {
  for (Tasks& wave : waves_) co_await whenAll(std::move(wave));
}

}  // namespace floorplan
