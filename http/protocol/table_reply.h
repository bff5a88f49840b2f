#pragma once

#include "http/protocol/call.h"
#include "waymark/router.h"

namespace waymark::http {

inline constexpr std::size_t kUsualBufferedCells = 2'000'000;

// A table as OSRM's JSON or as a NumPy file. One of more than `buffered_cells` is computed while it is sent.
Reply table_reply(const Router& router, const Call<TableRequest>& call, std::size_t buffered_cells,
                  const Budget& budget = {}, const std::function<void(SearchStats)>& on_done = {});

}  // namespace waymark::http
