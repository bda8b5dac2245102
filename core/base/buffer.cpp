#include "base/buffer.h"

#include <new>

#include "base/finding.h"
#include "base/limits.h"

namespace floorplan {

void* reallocate(void* memory, uint64_t bytes) {
  if (bytes > limits::kBufferBytes) {
    fail(Cause::TooLarge, "This needs ", ByteSize{static_cast<int64_t>(bytes)}, " in one piece; the limit is ",
         ByteSize{limits::kBufferBytes}, ".");
  }
  void* grown = std::realloc(memory, static_cast<size_t>(bytes) + Output::kSlack);
  if (!grown) throw std::bad_alloc();
  return grown;
}

SharedBytes share(Output bytes) {
  auto owner = std::make_shared<const Output>(std::move(bytes));
  const Bytes view = owner->view();
  return {std::move(owner), view};
}

SharedBytes shareCopy(Bytes bytes) {
  Output copy;
  copy += bytes;
  return share(std::move(copy));
}

}  // namespace floorplan
