#include "api/typescript.h"

namespace floorplan {

void TypeScriptWriter::choices(Names names) {
  for (const std::string_view name : names) {
    // A bad query is only ever a call's failure, so no argument or reply names that cause.
    if (!name.empty() && name != nameOf(Cause::BadQuery)) out_ += message("| '", name, "' ");
  }
}

void TypeScriptWriter::key(const char* name, bool isOptional) { out_ += message(" ", name, isOptional ? "?: " : ": "); }

}  // namespace floorplan
