#include "api/operation.h"

#include <array>

namespace floorplan {
namespace {

Operations ownOperations();

std::array<Operations, 7> allOperations() {
  return {tableOperations(),   queryOperations(),   selectOperations(), writeOperations(),
          inspectOperations(), compareOperations(), ownOperations()};
}

/// Gives the members of the library's `Operations` interface.
void describeOperations(Call& call, const NoArguments&) {
  Output out;
  for (const Operations operations : allOperations()) {
    for (const Operation& operation : operations) {
      out += message(operation.name, ": { args: ");
      operation.writeArgumentsType(out);
      out += "; reply: ";
      if (operation.writeReplyType)
        operation.writeReplyType(out);
      else
        out += message("Streamed['", operation.name, "']");
      out += " }\n";
    }
  }
  call.attach(std::move(out));
}

Operations ownOperations() {
  static constexpr Operation kOperations[] = {operation<describeOperations>("describeOperations")};
  return kOperations;
}

}  // namespace

const Operation& findOperation(std::string_view name) {
  for (const Operations operations : allOperations()) {
    const auto found = std::ranges::find(operations, name, &Operation::name);
    if (found != operations.end()) return *found;
  }
  fail(Cause::BadQuery, "There is no operation ", name, ".");
}

Task<> detail::finished() { co_return; }

Task<> detail::loadFiles(Call& call, Range rows) { co_await call.loadRows(rows); }

}  // namespace floorplan
