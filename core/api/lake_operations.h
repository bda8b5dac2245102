#pragma once

#include "api/operation.h"
#include "lake/upkeep.h"

/// The operations on a table's log. They are listed with the table's others.
namespace floorplan {

struct Version {
  std::string version;
  Nullable<std::string> time;
  Nullable<std::string> operation;
  lake::Change added;
  lake::Change removed;

  void fields(this auto& self, auto&& f) {
    f(1, "version", self.version);
    f(2, "time", self.time);
    f(3, "operation", self.operation);
    f(4, "added", self.added);
    f(5, "removed", self.removed);
  }
};

Task<std::vector<Version>> versions(Call& call, const NoArguments& arguments);
Task<std::vector<lake::StoredFile>> storedFiles(Call& call, const NoArguments& arguments);
Task<std::vector<lake::TableAdvice>> tableAdvice(Call& call, const NoArguments& arguments);
/// What is wrong with the parts of the log that the open version does not need.
Task<Findings> checkLog(Call& call, const NoArguments& arguments);

}  // namespace floorplan
