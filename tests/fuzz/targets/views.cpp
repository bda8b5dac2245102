#include "fuzz/targets/targets.h"
#include "query/sort.h"
#include "support/session.h"

namespace floorplan::test {
namespace {

/// Any call may fail over a damaged file. If it answers, it answers in JSON.
std::optional<Reply> view(const Session& session, const char* operation, const Request& request = {},
                          std::span<const std::string> blobs = {}) {
  Result<Reply> reply = attempt([&] { return session.call(operation, request, blobs); });
  if (!reply) return std::nullopt;
  const Json parsed(reply->json);
  return std::move(*reply);
}

void inspectFile(const Session& session, int64_t size) {
  for (const char* operation : {"overview", "chunks", "leafTotals", "layout", "footerTree", "footerJson", "advice"})
    view(session, operation);
  for (const Bytes format : {"parquet", "sql", "json"}) view(session, "schemaText", Request().with("format", format));
  view(session, "annotate", Request().with("start", 0).with("end", size));
  for (const int leaf : {0, 1}) {
    const Request chunk = Request().with("rowGroup", 0).with("leaf", leaf);
    view(session, "bounds", chunk);
    view(session, "lookups", chunk);
    view(session, "pages", chunk);
    for (const int page : {0, 1}) view(session, "page", Request(chunk).with("page", page).with("row", 1));
  }
}

void queryColumn(const Session& session, int column) {
  const Request request =
      Request().with("rows", Range{0, 100}).with("column", column).with("columns", std::vector{column});
  view(session, "cell", request);
  view(session, "depict", request, std::vector{std::string(bytesOf(0.0))});
  view(session, "locate", Request(request).with("row", 0));
  view(session, "textRows", Request(request).with("partial", true));
  view(session, "sort", Request(request).with("sort", std::vector{SortKey{{column}}}));
  view(session, "filter", Request(request).with("filter", message("#", column + 1, " > '1'")));
  view(session, "filter", Request(request).with("search", Bytes("1")).with("searchColumns", std::vector{column}));
  if (const auto part = view(session, "profile", request))
    view(session, "mergeProfiles", Request(request).with("isLast", true), part->blobs);
}

/// The input is a file, which it looks at in every way that the salvage target does not.
void fuzzViews(Bytes input) {
  std::optional<Session> session;
  if (!attempt([&] { session.emplace(input, OpenOptions{.salvage = true}); })) return;
  inspectFile(*session, std::ssize(input));
  for (int column = 0; column < std::min(session->table().columnCount(), 3); ++column) queryColumn(*session, column);
}

}  // namespace

FuzzTarget viewsTarget() { return {"views", fuzzViews, salvageTarget().seeds}; }

}  // namespace floorplan::test
