#pragma once

#include <flatbuffers/flatbuffer_builder.h>

#include "base/buffer.h"

namespace floorplan::arrow {

/// The members of the union `MessageHeader` in Arrow's Message.fbs.
enum class MessageKind : uint8_t { Schema = 1, DictionaryBatch, RecordBatch };

/// Every IPC message since Arrow 0.15 starts with this, and then its length.
constexpr Bytes kContinuation = "\xff\xff\xff\xff";

using Builder = flatbuffers::FlatBufferBuilder;
using Offset = flatbuffers::Offset<void>;

/// Where a table's field is found, by its position in the table's declaration. A union takes two positions.
constexpr flatbuffers::voffset_t slot(int position) { return static_cast<flatbuffers::voffset_t>(4 + (2 * position)); }

/// Finishes `builder` with a message around `header`, and appends it with its prefix and padding.
void appendMessage(Output& out, Builder& builder, MessageKind kind, Offset header, int64_t bodyLength);

}  // namespace floorplan::arrow
