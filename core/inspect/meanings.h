#pragma once

#include <map>
#include <set>

#include "base/json_value.h"
#include "table/table.h"
#include "vector/vector.h"

namespace floorplan {

/// What a field's values are, where their text shows them badly.
enum class Subject : uint8_t { Bytes, Conversation, Embedding, Shape, Labels };
Names namesOf(Subject);

/// The positions, in the struct that is a turn of a conversation, of who speaks and of what is said.
struct TurnFields {
  size_t role = 0;
  size_t content = 0;
};

/// Nothing unless the field is a list of `{role, content}`, or of ShareGPT's `{from, value}`.
std::optional<TurnFields> turnFieldsOf(FieldType field);

/// What a table's fields mean beyond their types, by their shapes and by what pandas and Hugging Face record. A record
/// counts only if all the table's files agree on it.
class Meanings {
 public:
  explicit Meanings(const Table& table);

  bool isIndex(const Column& column) const { return indexNames_.contains(column.name()); }
  /// The names of a ClassLabel's numbers, from 0. Null for any other field.
  const std::vector<std::string>* labelsOf(const Field& field) const;
  std::optional<Subject> subjectOf(FieldType field) const;

 private:
  void noteLabels(FieldType field, JsonValue feature);

  std::set<std::string> indexNames_;
  std::map<const Field*, std::vector<std::string>> labels_;
};

}  // namespace floorplan
