#include "arrow/record_batch.h"

#include "arrow/message.h"

namespace floorplan::arrow {

void BatchBody::finish(Output& out, size_t rows, std::optional<int64_t> dictionary) const {
  Builder builder;
  const Offset nodes = builder.CreateVectorOfStructs(nodes_).Union();
  const Offset buffers = builder.CreateVectorOfStructs(buffers_).Union();
  const auto batchStart = builder.StartTable();
  builder.AddElement(slot(0), static_cast<int64_t>(rows));
  builder.AddOffset(slot(1), nodes);
  builder.AddOffset(slot(2), buffers);
  Offset header = builder.EndTable(batchStart);
  if (dictionary) {
    const auto start = builder.StartTable();
    builder.AddElement(slot(0), *dictionary);
    builder.AddOffset(slot(1), header);
    header = builder.EndTable(start);
  }
  appendMessage(out, builder, dictionary ? MessageKind::DictionaryBatch : MessageKind::RecordBatch, header,
                std::ssize(bytes_));
  out += bytes_.view();
}

void appendEndOfStream(Output& out) {
  out += kContinuation;
  out += bytesOf(uint32_t{0});
}

}  // namespace floorplan::arrow
