#include "vector/serialize.h"

#include "base/byte_reader.h"
#include "vector/reshape.h"

namespace floorplan {
namespace {

using Form = Vector::Form;

struct Head {
  uint32_t form;
  uint32_t size;
  uint32_t width;
  uint32_t nulls;
  uint32_t lostRuns;
  uint32_t children;
};

/// Of a loss, only the cause is kept.
struct LostRun {
  uint32_t begin;
  uint32_t end;
  uint32_t cause;
};

uint32_t narrow(auto number) { return static_cast<uint32_t>(number); }

void appendVector(Output& out, const Vector& vector) {
  out += bytesOf(Head{narrow(vector.form), narrow(vector.size), vector.width, narrow(vector.nulls.size()),
                      narrow(vector.lost.size()), narrow(vector.children.size())});
  out += vector.nulls.view();
  for (const LostRows& run : vector.lost)
    out += bytesOf(LostRun{narrow(run.begin), narrow(run.end), narrow(run.loss->cause)});
  out += vector.offsets.view();
  out += Bytes(vector.data, vector.size * vector.width);
  for (size_t row = 0; row < vector.strings.size(); ++row) {
    const Bytes text = vector.isNull(row) ? Bytes() : vector.strings[row];
    out += bytesOf(narrow(text.size()));
    out += text;
  }
  for (const VectorPtr& child : vector.children) appendVector(out, *flatten(child));
}

template <class T>
void readInto(ByteReader& reader, uint64_t count, Buffer<T>& items) {
  const Bytes bytes = reader.take(count * sizeof(T));
  copyBytes(items.extend(count), bytes.data(), bytes.size());
}

VectorPtr readVector(ByteReader& reader, const std::shared_ptr<const void>& owner) {
  const auto head = reader.read<Head>();
  auto vector = std::make_shared<Vector>(
      Vector{.form = static_cast<Form>(head.form), .size = head.size, .width = head.width, .owners = {owner}});
  readInto(reader, head.nulls, vector->nulls);
  for (uint32_t i = 0; i < head.lostRuns; ++i) {
    const auto run = reader.read<LostRun>();
    vector->lost.push_back({run.begin, run.end, std::make_shared<const Finding>(static_cast<Cause>(run.cause), "")});
  }
  if (vector->form == Form::List) readInto(reader, uint64_t{head.size} + 1, vector->offsets);
  vector->data = reader.take(uint64_t{head.size} * head.width).data();
  if (vector->form == Form::Flat && head.width == 0) {
    vector->strings.resize(head.size);
    for (Bytes& text : vector->strings) text = reader.take(reader.read<uint32_t>());
  }
  for (uint32_t i = 0; i < head.children; ++i) vector->children.push_back(readVector(reader, owner));
  return vector;
}

}  // namespace

void appendBatch(Output& out, const Batch& batch) {
  appendVector(out, Vector{.form = Form::Struct, .size = batch.size, .children = batch.vectors});
}

std::vector<Batch> readBatches(const SharedBytes& bytes) {
  std::vector<Batch> batches;
  for (ByteReader reader(bytes.view, "spilled rows"); !reader.rest().empty();) {
    const VectorPtr rows = readVector(reader, bytes.owner);
    batches.push_back({rows->size, rows->children});
  }
  return batches;
}

}  // namespace floorplan
