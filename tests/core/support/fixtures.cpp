#include "support/fixtures.h"

#include <fstream>

namespace floorplan::test {
namespace {

std::filesystem::path fixtureFolder() { return TESTS_FOLDER "/fixtures"; }

}  // namespace

std::string readFile(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::string fixture(const std::string& name) { return readFile(fixtureFolder() / name); }

std::vector<std::string> plainFixtures() {
  std::vector<std::string> names;
  for (const auto& folder : std::filesystem::directory_iterator(fixtureFolder())) {
    if (!folder.is_directory() || folder.path().filename() == "encrypted") continue;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() == ".parquet") names.push_back(file.path().lexically_relative(fixtureFolder()));
    }
  }
  std::ranges::sort(names);
  return names;
}

Rows expectedRows(const std::string& name) {
  return Json(readFile((fixtureFolder() / name).replace_filename("rows.json")))["rows"].cells();
}

}  // namespace floorplan::test
