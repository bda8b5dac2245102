#include "column/shredding.h"

#include "column/value_text.h"
#include "column/variant.h"

namespace floorplan {
namespace {

/// Puts a Variant together from its pairs of `value` and `typed_value`, by the specification's rules on shredding.
class Unshredder {
 public:
  Unshredder(RowCursor& row, Bytes metadata) : row_(row), reader_(metadata) {}

  /// Returns false, having written nothing, for a value that is missing. `taken` is a field already stepped past.
  bool appendPair(Output& out, const Field& pair, const Field* taken = nullptr) {
    const Field* untyped = pair.child("value");
    const Field* typed = pair.child("typed_value");
    std::optional<Bytes> value;
    for (const Field& child : pair.children) {
      if (&child == untyped && child.shape == Shape::Value) {
        if (!row_.takeNull(child)) value = row_.takeValue(child);
      } else if (&child != typed && &child != taken) {
        row_.skip(child);
      }
    }
    if (typed && !row_.takeNull(*typed)) {
      appendTyped(out, *typed, value);
      return true;
    }
    if (value) reader_.appendJson(out, *value);
    return value.has_value();
  }

 private:
  bool appendMember(Output& out, const Field& pair) {
    if (pair.shape != Shape::Struct) reject("a shredded field that is not a group");
    return !row_.takeNull(pair) && appendPair(out, pair);
  }

  void appendTyped(Output& out, const Field& typed, std::optional<Bytes> rest) {
    if (typed.shape == Shape::Struct) return appendObject(out, typed, rest);
    if (rest) reject("both a value and a typed value");
    if (typed.shape == Shape::List) return appendArray(out, typed);
    if (typed.shape != Shape::Value) reject("a type that cannot be shredded");
    appendJsonValue(out, row_.column().leaves[typed.firstLeaf].type, row_.takeValue(typed));
  }

  void appendArray(Output& out, const Field& list) {
    out.push('[');
    const size_t start = out.size();
    row_.forEachEntry(list, [&] {
      if (out.size() > start) out.push(',');
      if (!appendMember(out, list.children[0])) out += "null";
    });
    out.push(']');
  }

  void appendObject(Output& out, const Field& object, std::optional<Bytes> rest) {
    std::vector<VariantField> fields = rest ? reader_.fieldsOf(*rest) : std::vector<VariantField>();
    // Where a writer has stored a field both ways, the shredded one counts.
    std::erase_if(fields, [&](const VariantField& field) { return object.child(field.name) != nullptr; });
    Output json;
    for (const Field& member : object.children) {
      json.clear();
      if (appendMember(json, member)) fields.push_back({member.name, std::string(json.view())});
    }
    appendVariantObject(out, std::move(fields));
  }

  [[noreturn]] static void reject(const char* found) {
    fail(Cause::PageDamaged, "expected a shredded Variant, found ", found);
  }

  RowCursor& row_;
  VariantReader reader_;
};

}  // namespace

void appendVariant(Output& out, RowCursor& row, const Field& variant) {
  const Field* metadata = variant.child("metadata");
  if (!Unshredder(row, row.takeValue(*metadata)).appendPair(out, variant, metadata)) out += "null";
}

}  // namespace floorplan
