#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/targets/targets.h"

/// Writes each target's first inputs into a folder of its name.
int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "Usage: write_seeds FOLDER\n";
    return 2;
  }
  for (const floorplan::test::FuzzTarget& target : floorplan::test::fuzzTargets()) {
    const std::filesystem::path folder = std::filesystem::path(arguments[1]) / target.name;
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const std::string& seed : target.seeds())
      std::ofstream(folder / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
  }
}
