#include "support/session.h"

#include <numeric>

#include "check/table_check.h"
#include "write/group_copy.h"
#include "write/parquet_file.h"

namespace floorplan::test {
namespace {

struct Opening {
  Findings findings;

  void fields(this auto& self, auto&& f) { f(1, "findings", self.findings); }
};

void addInput(Call& call, Bytes bytes) { bytes.copy(call.addInput(bytes.size()).data(), bytes.size()); }

Call::State runToEnd(Call& call, std::span<const std::string> sources) {
  while (true) {
    const Call::State state = call.step();
    if (state == Call::State::Done || state == Call::State::Failed) return state;
    if (state == Call::State::NeedsBytes && call.fetches().empty()) throw std::logic_error("It waits for nothing");
    for (const Fetch& fetch : call.fetches()) {
      const size_t copied = sources[fetch.source].copy(fetch.bytes->data(), fetch.bytes->size(), fetch.range.start);
      if (copied != fetch.bytes->size()) throw std::logic_error("It reads past the end of the file");
    }
  }
}

Reply perform(Call& call, std::span<const std::string> sources) {
  const Call::State state = runToEnd(call, sources);
  Reply reply{call.outputs()[0].empty() ? "null" : std::string(call.outputs()[0].view())};
  if (state == Call::State::Failed) fail(reply.as<Finding>());
  for (const Output& blob : call.outputs().subspan(1)) reply.blobs.emplace_back(blob.view());
  return reply;
}

}  // namespace

Session::Session(Bytes file, const OpenOptions& options) {
  open({{"file.parquet", std::string(file)}}, false, options);
}

Session::Session(std::vector<NamedFile> files, const OpenOptions& options) { open(std::move(files), true, options); }

int Session::newHandle() {
  static int last = 0;
  return ++last;
}

void Session::close(int handle) {
  Call call("close", handle);
  addInput(call, "{}");
  call.step();
}

Reply Session::send(int handle, const std::string& operation, Bytes arguments,
                    std::span<const std::string> blobs) const {
  Call call(operation, handle);
  addInput(call, arguments);
  for (const std::string& blob : blobs) addInput(call, blob);
  return perform(call, sources_);
}

void Session::open(std::vector<NamedFile> files, bool isFolder, const OpenOptions& options) {
  OpenRequest request{
      .hasDonor = options.donor.has_value(), .isFolder = isFolder, .salvage = options.salvage, .keys = options.keys};
  if (options.donor) files.push_back({"donor.parquet", *options.donor});
  for (NamedFile& file : files) {
    request.inputs.push_back({file.path, std::ssize(file.bytes)});
    sources_.push_back(std::move(file.bytes));
  }
  while (true) {
    const Arguments reply(send(handle_, "open", toJson(request).view()).json);
    const auto orders = reply.get<std::vector<UnwrapOrder>>("unwrap");
    if (orders.empty()) {
      findings_ = reply.get<Opening>("table").findings;
      return;
    }
    for (const UnwrapOrder order : orders) unwrap(request.inputs[order.input], order);
  }
}

void Session::unwrap(InputFile& input, UnwrapOrder order) {
  const int stream = newHandle();
  const std::shared_ptr<void> closer(nullptr, [stream](void*) { close(stream); });
  const std::string arguments = Request().with("input", input).with("wrapping", order.wrapping).json();
  std::string contents;
  for (bool more = true; more;) {
    Call call("unwrap", stream);
    addInput(call, arguments);
    const Reply piece = perform(call, std::span(sources_).subspan(order.input, 1));
    contents += piece.blobs[0];
    more = !piece.blobs[0].empty();
    input.wrappingFailed |= piece.as<UnwrapProgress>().hasFailed;
  }
  input.size = std::ssize(contents);
  input.unwrapped.push_back(order.wrapping);
  sources_[order.input] = std::move(contents);
}

std::vector<int> Session::allColumns() const {
  std::vector<int> columns(table().columnCount());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

Rows Session::rows(Range range, const std::vector<int>& columns, bool isWindow) const {
  return Json(
             call("rows", Request().with("rows", range).with("columns", fieldNames(columns)).with("isWindow", isWindow))
                 .json)
      .cells();
}

Cells Session::column(int index) const {
  Cells cells;
  for (Cells& row : rows(allRows(), {index})) cells.push_back(std::move(row[0]));
  return cells;
}

std::vector<int64_t> Session::filter(Bytes text, bool prune) const {
  const Request request = Request().with("filter", text).with("prune", prune);
  std::vector<int64_t> matches;
  for (const Range unit : Arguments(call("planFilter", request).json).get<std::vector<Range>>("units")) {
    const std::string bitmap = call("filter", Request(request).with("rows", unit)).blobs[0];
    for (size_t bit = 0; bit < bitmap.size() * 8; ++bit) {
      if ((byteAt(bitmap, bit / 8) >> (bit % 8) & 1) != 0) matches.push_back(unit.start + static_cast<int64_t>(bit));
    }
  }
  return matches;
}

Diagnosis Session::check() const {
  std::vector<std::string> results;
  for (const CheckUnit unit : call("planCheck").as<std::vector<CheckUnit>>())
    results.push_back(send(handle_, "check", toJson(unit).view()).blobs[0]);
  return call("report", Request().with("findings", findings_), results).as<Diagnosis>();
}

void Session::writeRows(Range range, const std::vector<int>& columns, std::string& file,
                        std::vector<std::string>& groups) const {
  const Reply written = call("parquetGroup", Request().with("rows", range).with("columns", fieldNames(columns)));
  file += written.blobs[0];
  if (written.as<int64_t>() > 0) groups.push_back(written.blobs[1]);
}

std::string Session::repair() const {
  std::string file(kMagic);
  std::vector<std::string> groups;
  for (const Range range : call("rowGroups").as<std::vector<Range>>()) {
    const Reply plan = call("copyGroup", Request().with("rows", range).with("columns", allColumns()));
    if (plan.blobs.empty()) {
      writeRows(range, allColumns(), file, groups);
      continue;
    }
    const auto copy = plan.as<CopiedGroup>();
    for (const Range bytes : copy.ranges) file += sources_[copy.input].substr(bytes.start, bytes.size());
    groups.push_back(plan.blobs[0]);
  }
  const Request end = Request().with("columns", fieldNames(allColumns())).with("repair", RepairNote{});
  return file + call("parquetFooter", end, groups).blobs[0];
}

std::string Session::exportParquet(Range range, const std::vector<int>& columns) const {
  std::string file(kMagic);
  std::vector<std::string> groups;
  writeRows(range, columns, file, groups);
  return file + call("parquetFooter", Request().with("columns", fieldNames(columns)), groups).blobs[0];
}

}  // namespace floorplan::test
