#pragma once

#include <filesystem>
#include <vector>

#include "support/session.h"

namespace floorplan::test {

std::string readFile(const std::filesystem::path& path);

/// `name` is within tests/fixtures: `trips/plain.parquet`.
std::string fixture(const std::string& name);
/// The names of the files that are whole tables, and need no key.
std::vector<std::string> plainFixtures();
/// The cells that were given to the fixture's writer.
Rows expectedRows(const std::string& name);

}  // namespace floorplan::test
