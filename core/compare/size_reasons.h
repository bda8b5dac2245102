#pragma once

#include "compare/column_facts.h"

namespace floorplan::compare {

enum class Factor : uint8_t { Rows, Type, Codec, Dictionary, Encoding, Nulls, Order, RowGroups, Values };
Names namesOf(Factor);

struct SizeReason {
  Factor factor{};
  std::string text;

  void fields(this auto& self, auto&& f) {
    f(1, "factor", self.factor);
    f(2, "text", self.text);
  }
};

/// The likely reasons why a column's size has changed, as far as footers show. Empty if it has hardly changed.
std::vector<SizeReason> explainSize(const ColumnFacts& before, const ColumnFacts& after);

}  // namespace floorplan::compare
