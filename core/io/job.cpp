#include "io/job.h"

#include <algorithm>
#include <tuple>

#include "base/compact_sort.h"

namespace floorplan {
namespace {

constexpr auto kSlice = std::chrono::milliseconds(10);
// Readers share a merged fetch, and it is freed only when the last is done with it.
constexpr int64_t kLargestMerge = 8 * kMiB;

thread_local Job* running = nullptr;

}  // namespace

Job& Job::current() { return *running; }

void resumeSoon(std::coroutine_handle<> waiter) { running->ready_.push_front(waiter); }

void PendingRead::await_suspend(std::coroutine_handle<> handle) {
  waiter = handle;
  running->waiting_.push_back(this);
}

Job::State Job::step() {
  running = this;
  sliceEnd_ = std::chrono::steady_clock::now() + kSlice;
  fetches_.clear();
  while (!task_.start()) {
    if (ready_.empty()) {
      planFetches();
      return State::NeedsBytes;
    }
    if (sliceIsOver()) return State::Paused;
    const std::coroutine_handle<> next = ready_.front();
    ready_.pop_front();
    next.resume();
  }
  task_.await_resume();
  return State::Done;
}

void Job::planFetches() {
  compactSort(waiting_, [](const PendingRead* read) { return std::tuple(read->source, read->range.start); });
  for (auto first = waiting_.begin(); first != waiting_.end();) {
    Range merged = (*first)->range;
    const auto joins = [&](const PendingRead& read) {
      return read.source == (*first)->source && read.range.start <= merged.end + read.mergeGap &&
             read.range.end - merged.start <= std::max(kLargestMerge, merged.size());
    };
    auto last = std::next(first);
    for (; last != waiting_.end() && joins(**last); ++last) merged.end = std::max(merged.end, (*last)->range.end);

    const auto bytes = std::make_shared<Output>(merged.size());
    fetches_.push_back({(*first)->source, merged, bytes});
    for (; first != last; ++first) {
      PendingRead& read = **first;
      read.result = SharedBytes{bytes, bytes->view()}.slice(read.range.start - merged.start, read.range.size());
      ready_.push_back(read.waiter);
    }
  }
  waiting_.clear();
}

}  // namespace floorplan
