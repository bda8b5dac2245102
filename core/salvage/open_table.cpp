#include "salvage/open_table.h"

#include <algorithm>
#include <map>

#include "salvage/locate.h"
#include "scan/folder.h"

namespace floorplan {
namespace {

/// The count that most of a row group's flat columns agree on.
int64_t rowsByChunks(const File& file, int group) {
  std::map<int64_t, int> votes{{file.rowGroup(group).numRows, 1}};
  for (int leaf = 0; leaf < std::min(file.schema().leafCount(), 64); ++leaf) {
    const std::optional<Chunk> chunk =
        file.schema().leaf(leaf).maxRepetition == 0 ? file.outline(group, leaf) : std::nullopt;
    // A count that the chunk's few bytes could not hold is the wrong one.
    if (chunk && chunk->meta.numValues > 0 && chunk->meta.numValues / (4 * kMiB) <= chunk->bytes.size())
      votes[chunk->meta.numValues] += 2;
  }
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

/// A footer counts its rows three times over: for the file, for each row group and for each chunk.
void reconcileRowCounts(File& file, bool thorough, Findings& findings) {
  const auto note = [&](const std::string& whose, int64_t claimed, int64_t held) {
    findings.push_back(finding(Cause::MetadataMismatch, "The footer says that ", whose, " has ",
                               Counted{claimed, "row"}, ", but it holds ", held, ".")
                           .at(file.footerBytes())
                           .as(Severity::Warning));
  };
  const auto total = [&] {
    int64_t rows = 0;
    for (int group = 0; group < file.rowGroupCount(); ++group) rows += file.rowGroup(group).numRows;
    return rows;
  };
  const int64_t claimed = file.footer().meta.numRows;
  if (file.isRebuilt() || (total() == claimed && !thorough)) return;
  const bool agreed = total() == claimed;
  for (int group = 0; group < file.rowGroupCount(); ++group) {
    const int64_t rows = rowsByChunks(file, group);
    // With one column, the file's count and the row group's together outweigh the chunk's.
    if (rows == file.rowGroup(group).numRows ||
        (agreed && file.schema().leafCount() == 1 && rows < file.rowGroup(group).numRows))
      continue;
    note(message("row group ", group), file.rowGroup(group).numRows, rows);
    file.correctRowCount(group, std::min(rows, int64_t{1} << 40));
  }
  if (total() != claimed) note("the file", claimed, total());
}

void noteUnknownRepetitions(const File& file, Findings& findings) {
  for (const Column& column : file.schema().columns) {
    if (std::ranges::none_of(column.elements, hasUnknownRepetition)) continue;
    findings.push_back(finding(Cause::MetadataMismatch, "Column ", column.name(),
                               " has a repetition that does not exist. It is read as optional.")
                           .at(file.footerBytes())
                           .as(Severity::Warning));
  }
}

void noteLockedColumns(const File& file, Findings& findings) {
  if (!file.footer().decryption || file.rowGroupCount() == 0) return;
  for (int leaf = 0; leaf < file.schema().leafCount(); ++leaf) {
    Result<Chunk> chunk = attempt([&] { return file.chunk(0, leaf); });
    if (chunk || chunk.error().cause != Cause::Encrypted) continue;
    chunk.error().rowGroup.reset();
    findings.push_back(chunk.error().as(Severity::Warning));
  }
  if (!file.footer().signatureFails()) return;
  findings.push_back(file.footer().decryption->wrongFooterKey().as(Severity::Warning));
  findings.back().message =
      "The footer's signature does not match: the footer key is wrong, or the footer was changed.";
}

class TableOpener {
 public:
  explicit TableOpener(const OpenRequest& request)
      : request_(request), context_{.keys = request.keys, .guesses = request.guesses, .schemas = schemas_} {}

  Task<OpenedTable> run() {
    if (request_.hasDonor) co_await openDonor();
    if (!opened_.unwrap.empty()) co_return std::move(opened_);
    chooseInputs();
    // The healthy files of a folder open first, so that they can lend their schemas to the others.
    co_await openAll(request_.salvage && !request_.isFolder);
    if (request_.isFolder && request_.salvage && opened_.unwrap.empty()) {
      for (const Attempted& input : inputs_) {
        if (input.opening) healthy_.emplace(&input, input.opening->parts[0].file->footer().schema);
      }
      co_await openAll(true);
    }
    for (Attempted& input : inputs_) {
      if (opened_.unwrap.empty()) collect(input);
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
      context_.donor = donor->parts[0].file->footer().schema;
  }

  void chooseInputs() {
    std::vector<std::string> paths;
    for (size_t i = 0; i + (request_.hasDonor ? 1 : 0) < request_.inputs.size(); ++i)
      paths.push_back(request_.inputs[i].path);
    const std::vector<int> ids = request_.isFolder || paths.empty() ? chooseDataFiles(paths) : std::vector{0};
    if (ids.empty()) {
      fail(finding(Cause::Empty, "The folder has no data files.")
               .advising("Files and folders whose names start with _ or . are left out."));
    }
    for (const int id : ids) inputs_.push_back({id, sourceOf(id)});
  }

  void addNeighbours(OpenContext& context, const Attempted& input) const {
    const auto next = healthy_.lower_bound(&input);
    if (next != healthy_.begin()) context.addNeighbour(std::prev(next)->second);
    if (next != healthy_.end()) context.addNeighbour(next->second);
    context.adjacent = context.neighbours.size();
    for (const auto& [other, schema] : healthy_) context.addNeighbour(schema);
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
    Waves waves;
    done_ = 0;
    for (Attempted& input : inputs_) waves.add(open(input, salvage), salvage ? 256 * kKiB : 32 * kKiB);
    co_await waves.run();
  }

  void addFinding(Finding finding, const InputFile& input) {
    if (request_.isFolder) finding.file = input.path;
    for (const NeededKey& key : finding.neededKeys.value_or(std::vector<NeededKey>())) {
      const auto isSame = [&](const NeededKey& known) { return known.role == key.role && known.column == key.column; };
      if (std::ranges::none_of(opened_.neededKeys, isSame)) opened_.neededKeys.push_back(key);
    }
    opened_.findings.push_back(std::move(finding));
  }

  void collect(Attempted& attempted) {
    const InputFile& input = request_.inputs[attempted.id];
    for (const Wrapping wrapping : input.unwrapped) addFinding(describe(wrapping), input);
    if (input.wrappingFailed) {
      const Finding broken = finding(Cause::PageChecksum, "The ", input.unwrapped.back(),
                                     " wrapping fails its own check, so any value inside it may be wrong.");
      if (!request_.salvage) fail(broken);
      addFinding(broken, input);
    }
    if (!attempted.opening) return collectFailure(attempted, input);
    Findings& findings = attempted.opening->findings;
    for (Part& part : attempted.opening->parts) {
      reconcileRowCounts(*part.file, request_.salvage, findings);
      noteUnknownRepetitions(*part.file, findings);
      noteLockedColumns(*part.file, findings);
      part.path = input.path;
      part.source = attempted.source;
      parts_.push_back(std::move(part));
    }
    for (Finding& finding : findings) addFinding(std::move(finding), input);
  }

  void collectFailure(Attempted& attempted, const InputFile& input) {
    Finding& failure = attempted.opening.error();
    if (request_.isFolder) failure.message = message(input.path, ": ", failure.message);
    if (request_.isFolder && failure.cause == Cause::NotParquet && failure.looksLike != "git-lfs")
      failure.advice = "Engines read every file in a folder. Move this one out, or start its name with _.";
    addFinding(failure, input);
    if (!request_.isFolder || !request_.salvage || failure.cause == Cause::BadQuery) fail(opened_.findings.back());
    parts_.push_back({.path = input.path, .source = attempted.source, .unreadable = failure.cause});
  }

  void finish() {
    if (std::ranges::all_of(parts_, [](const Part& part) { return !part.file; })) fail(opened_.findings[0]);
    opened_.table = std::make_shared<Table>(std::move(parts_), request_.isFolder, request_.salvage);
    std::ranges::copy(opened_.table->drift(), std::back_inserter(opened_.findings));
  }

  const OpenRequest& request_;
  SchemaPool schemas_;
  OpenContext context_;
  std::vector<Attempted> inputs_;
  /// The schemas of those that opened without salvage, in their order.
  std::map<const Attempted*, std::shared_ptr<const Schema>> healthy_;
  int64_t done_ = 0;
  std::vector<Part> parts_;
  OpenedTable opened_;
};

}  // namespace

Task<OpenedTable> openTable(const OpenRequest& request) { co_return co_await TableOpener(request).run(); }

}  // namespace floorplan
