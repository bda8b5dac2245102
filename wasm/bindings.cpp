#include <emscripten/bind.h>

#include "api/call.h"

namespace {

using emscripten::val;
using floorplan::Call;
using floorplan::Output;

/// Valid only until the next call into the module, which may grow its memory.
val viewOf(const Output& bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), floorplan::unsignedData(bytes.view())));
}

/// Three numbers for each fetch: its input, its start and its end.
val fetchesOf(const Call& call) {
  static std::vector<double> numbers;
  numbers.clear();
  for (const floorplan::Fetch& fetch : call.fetches()) {
    numbers.insert(numbers.end(), {static_cast<double>(fetch.source), static_cast<double>(fetch.range.start),
                                   static_cast<double>(fetch.range.end)});
  }
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(floorplan) {
  emscripten::class_<Call>("Call")
      .constructor<std::string, int>()
      .function(
          "addInput", +[](Call& call, size_t size) { return viewOf(call.addInput(size)); })
      .function(
          "input", +[](const Call& call, size_t index) { return viewOf(call.input(index)); })
      .function(
          "step", +[](Call& call) { return static_cast<int>(call.step()); })
      .function("fetches", &fetchesOf)
      .function(
          "fetchTarget", +[](const Call& call, size_t index) { return viewOf(*call.fetches()[index].bytes); })
      .function(
          "done", +[](const Call& call) { return static_cast<double>(call.progress().start); })
      .function(
          "total", +[](const Call& call) { return static_cast<double>(call.progress().end); })
      .function(
          "outputCount", +[](const Call& call) { return call.outputs().size(); })
      .function("output", +[](const Call& call, size_t index) { return viewOf(call.outputs()[index]); });
}
