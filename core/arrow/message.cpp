#include "arrow/message.h"

namespace floorplan::arrow {

void appendMessage(Output& out, Builder& builder, MessageKind kind, Offset header, int64_t bodyLength) {
  constexpr int16_t kVersion5 = 4;
  const auto start = builder.StartTable();
  builder.AddElement(slot(3), bodyLength);
  builder.AddOffset(slot(2), header);
  builder.AddElement(slot(0), kVersion5);
  builder.AddElement(slot(1), static_cast<uint8_t>(kind));
  builder.Finish(Offset(builder.EndTable(start)));

  const uint32_t padded = (builder.GetSize() + 7) / 8 * 8;
  out += kContinuation;
  out += bytesOf(padded);
  char* to = out.extend(padded);
  std::fill_n(to, padded, 0);
  std::memcpy(to, builder.GetBufferPointer(), builder.GetSize());
}

}  // namespace floorplan::arrow
