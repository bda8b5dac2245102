#include "salvage/open_table.h"

#include <algorithm>
#include <map>

#include "salvage/footer_review.h"
#include "salvage/locate.h"
#include "table/folder.h"
#include "table/spark_log.h"

namespace floorplan {
namespace {

class TableOpener {
 public:
  explicit TableOpener(const OpenRequest& request)
      : request_(request),
        context_{.keys = request.keys,
                 .choices = {request.guesses, request.columnCount, request.reading},
                 .schemas = schemas_} {}

  Task<OpenedTable> run() {
    if (request_.hasDonor) co_await openDonor();
    if (!opened_.unwrap.empty()) co_return std::move(opened_);
    co_await chooseInputs();
    // The healthy files of a folder open first, so that they can lend their schemas to the others.
    co_await openAll(request_.salvage && !request_.isFolder);
    if (request_.isFolder && request_.salvage && opened_.unwrap.empty()) {
      for (const Attempted& input : inputs_) {
        if (input.opening) healthy_.emplace(&input, input.opening->parts[0].file);
      }
      co_await openAll(true);
    }
    for (Attempted& input : inputs_) {
      if (opened_.unwrap.empty()) co_await collect(input);
    }
    if (opened_.unwrap.empty()) finish();
    co_return std::move(opened_);
  }

 private:
  struct Attempted {
    int id;
    std::shared_ptr<Source> source;
    Result<Opening> opening;
  };

  std::shared_ptr<Source> sourceOf(int id) const {
    return std::make_shared<Source>(id, request_.inputs[id].size, request_.inputs[id].isRemote);
  }

  Task<> openDonor() {
    const int id = static_cast<int>(request_.inputs.size()) - 1;
    OpenContext plain{.keys = request_.keys, .schemas = schemas_};
    Result<Opening> donor = co_await attempt(locate(sourceOf(id), plain, false));
    if (!donor) donor.error().message = "The donor file cannot be used. " + donor.error().message;
    if (!donor) fail(donor.error());
    if (donor->wrapping)
      opened_.unwrap.push_back({id, *donor->wrapping});
    else
      context_.donor = donor->parts[0].file;
  }

  /// Leaves out the files that a Spark stream has not committed.
  Task<> keepCommitted(std::span<const std::string> paths, std::vector<int>& ids) {
    const std::optional<SparkLog> log = findSparkLog(paths);
    if (!log) co_return;
    CommittedFiles committed;
    for (const int id : log->batches) {
      const std::shared_ptr<Source> batch = sourceOf(id);
      committed.addBatch(paths[id], (co_await batch->read({0, batch->size()})).view);
    }
    std::vector<std::string> uncommitted;
    std::erase_if(ids, [&](int id) {
      const Bytes path = paths[id];
      if (!path.starts_with(log->folder) || committed.claim(path.substr(log->folder.size()))) return false;
      uncommitted.emplace_back(path);
      return true;
    });
    if (!uncommitted.empty()) {
      opened_.findings.push_back(finding(Cause::TableFormat, "Left out, since the Spark stream never committed ",
                                         uncommitted.size() == 1 ? "it: " : "them: ", listed(uncommitted), ".")
                                     .as(Severity::Note)
                                     .advising("Engines that do not read the stream's log count those rows too."));
    }
    const std::vector<std::string> missing = committed.unclaimed();
    if (missing.empty()) co_return;
    opened_.findings.push_back(
        finding(Cause::MissingFile, "The Spark stream's log lists ", listed(missing), ", which the folder lacks."));
    if (!request_.salvage) fail(opened_.findings.back());
  }

  Task<> chooseInputs() {
    std::vector<std::string> paths;
    for (size_t i = 0; i + (request_.hasDonor ? 1 : 0) < request_.inputs.size(); ++i)
      paths.push_back(request_.inputs[i].path);
    std::vector<int> ids =
        request_.isFolder || paths.empty() ? chooseDataFiles(paths, request_.ignoresLog) : std::vector{0};
    if (request_.isFolder) co_await keepCommitted(paths, ids);
    inputs_.reserve(ids.size());
    parts_.reserve(ids.size());
    for (const int id : ids) inputs_.push_back({id, sourceOf(id)});
  }

  void addNeighbours(OpenContext& context, const Attempted& input) const {
    const auto next = healthy_.lower_bound(&input);
    if (next != healthy_.begin()) context.addNeighbour(std::prev(next)->second);
    if (next != healthy_.end()) context.addNeighbour(next->second);
    context.adjacent = context.neighbours.size();
    for (const auto& [other, file] : healthy_) context.addNeighbour(file);
  }

  Task<> open(Attempted& input, bool salvage) {
    OpenContext own = context_;
    own.salvage = salvage;
    if (!input.opening) addNeighbours(own, input);
    input.opening = co_await attempt(locate(input.source, own, !request_.isFolder));
    if (request_.isFolder) Job::current().report(++done_, std::ssize(inputs_));
    if (!input.opening || !input.opening->wrapping) co_return;
    constexpr size_t kMostLayers = 6;
    if (request_.inputs[input.id].unwrapped.size() < kMostLayers)
      opened_.unwrap.push_back({input.id, *input.opening->wrapping});
    else
      input.opening =
          std::unexpected(finding(Cause::TooLarge, "The file is wrapped more than ", kMostLayers, " times."));
  }

  Task<> openAll(bool salvage) {
    // Only a wave's tasks exist at a time, since each holds memory from the moment that it is made.
    const size_t wave = salvage ? 96 : 512;
    done_ = 0;
    for (size_t first = 0; first < inputs_.size(); first += wave) {
      Tasks opens;
      for (size_t i = first; i < std::min(first + wave, inputs_.size()); ++i)
        opens.push_back(open(inputs_[i], salvage));
      co_await whenAll(std::move(opens));
    }
  }

  void addFinding(Finding finding, const InputFile& input) {
    if (request_.isFolder) finding.file = input.path;
    for (const NeededKey& key : finding.neededKeys.value_or(std::vector<NeededKey>())) {
      const auto isSame = [&](const NeededKey& known) { return known.role == key.role && known.column == key.column; };
      if (std::ranges::none_of(opened_.neededKeys, isSame)) opened_.neededKeys.push_back(key);
    }
    opened_.findings.push_back(std::move(finding));
  }

  Task<> collect(Attempted& attempted) {
    const InputFile& input = request_.inputs[attempted.id];
    for (const Wrapping wrapping : input.unwrapped) addFinding(describe(wrapping), input);
    if (input.wrappingFailed) {
      const Finding broken = finding(Cause::PageChecksum, "The ", input.unwrapped.back(),
                                     " wrapping fails its own check, so any value inside it may be wrong.");
      if (!request_.salvage) fail(broken);
      addFinding(broken, input);
    }
    if (!attempted.opening) co_return collectFailure(attempted, input);
    Findings& findings = attempted.opening->findings;
    for (Part& part : attempted.opening->parts) {
      co_await reviewFooter(*part.file, request_.salvage, findings);
      part.path = input.path;
      part.source = attempted.source;
      parts_.push_back(std::move(part));
    }
    for (Finding& finding : findings) addFinding(std::move(finding), input);
    attempted.opening->parts = std::vector<Part>();
  }

  void collectFailure(Attempted& attempted, const InputFile& input) {
    Finding& failure = attempted.opening.error();
    const bool holdsNoParquet = failure.cause == Cause::NotParquet || failure.cause == Cause::Empty;
    if (request_.isFolder && holdsNoParquet && isNamedAsNoPart(input.path))
      return addFinding(
          finding(Cause::NotParquet, input.path, " is no part of the table, and is left out.").as(Severity::Note),
          input);
    if (request_.isFolder) failure.message = message(input.path, ": ", failure.message);
    if (request_.isFolder && failure.cause == Cause::NotParquet && failure.looksLike != "git-lfs")
      failure.advice = "Engines read every file in a folder. Move this one out, or start its name with _.";
    addFinding(failure, input);
    if (!request_.isFolder || !request_.salvage || failure.cause == Cause::BadQuery) fail(opened_.findings.back());
    parts_.push_back({.path = input.path, .source = attempted.source, .unreadable = failure.cause});
  }

  void finish() {
    if (std::ranges::all_of(parts_, [](const Part& part) { return !part.file; })) {
      const auto error = std::ranges::find(opened_.findings, Severity::Error, &Finding::severity);
      if (error != opened_.findings.end()) fail(*error);
      fail(finding(Cause::Empty, "The folder has no data files.")
               .advising("Files and folders whose names start with . or _ are left out, unless they are partitions."));
    }
    opened_.table = std::make_shared<Table>(std::move(parts_), request_.isFolder, request_.salvage);
    std::ranges::copy(opened_.table->drift(), std::back_inserter(opened_.findings));
  }

  const OpenRequest& request_;
  SchemaPool schemas_;
  OpenContext context_;
  std::vector<Attempted> inputs_;
  /// The files of those that opened without salvage, in their order.
  std::map<const Attempted*, std::shared_ptr<const File>> healthy_;
  int64_t done_ = 0;
  std::vector<Part> parts_;
  OpenedTable opened_;
};

}  // namespace

Task<OpenedTable> openTable(const OpenRequest& request) { co_return co_await TableOpener(request).run(); }

}  // namespace floorplan
