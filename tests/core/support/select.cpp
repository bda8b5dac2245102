#include "support/select.h"

#include "query/sort_spill.h"
#include "sql/plan.h"

namespace floorplan::test {
namespace {

constexpr int kPartitions = 3;

struct SelectedPieces {
  std::vector<BandPart> pieces;

  void fields(this auto& self, auto&& f) { f(1, "pieces", self.pieces); }
};

struct SelectPart {
  std::optional<Range> rows;
  std::vector<std::string> pieces;
};

}  // namespace

std::string selectAsFile(const Session& session, Bytes sql) {
  const Request query = Request().with("sql", sql);
  const sql::Plan plan = sql::planQuery(session.table(), sql);
  std::vector<SelectPart> parts;
  for (const Group& group : session.table().groups()) parts.push_back({group.rows});
  std::string file(kMagic);
  std::vector<std::string> metadata;
  for (size_t stage = 0; stage < plan.stages.size(); ++stage) {
    const sql::Sink sink = plan.stages[stage].sink;
    const bool isDealt =
        (sink == sql::Sink::Groups && !plan.stages[stage].aggregation.keys.empty()) || sink == sql::Sink::Distinct;
    std::vector<SelectPart> next(isDealt ? kPartitions : 1);
    for (size_t part = 0; part < parts.size(); ++part) {
      Request request = query;
      request.with("stage", stage).with("part", part).with("partitions", next.size()).with("rows", parts[part].rows);
      const Reply reply = session.call("selectPart", request, parts[part].pieces);
      for (size_t p = 0; const BandPart& piece : reply.as<SelectedPieces>().pieces) {
        if (!piece.bytes.empty())
          next[p].pieces.push_back(reply.blobs[0].substr(piece.bytes.start, piece.bytes.size()));
        ++p;
      }
      if (sink != sql::Sink::Result || reply.blobs[0].empty()) continue;
      file += reply.blobs[0];
      metadata.push_back(reply.blobs[1]);
    }
    if (sink == sql::Sink::Order && next[0].pieces.empty()) next.clear();
    parts = std::move(next);
  }
  return file + session.call("endSelect", query, metadata).blobs[0];
}

}  // namespace floorplan::test
