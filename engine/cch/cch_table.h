#pragma once

#include <vector>

#include "engine/base/pool.h"
#include "engine/base/workers.h"
#include "engine/cch/sweep.h"
#include "engine/ch/buckets.h"
#include "engine/ch/table_search.h"

namespace waymark {

// One sweep from each source and target, joined through buckets.
class CchTable : public TableSearch {
 public:
  struct Workspace {
    Sweep sweep;
    std::vector<Hub> hubs;
    Buckets::Batch batch;
  };

  CchTable(const Dissection& dissection, const Metric& metric, SeedLists targets, Pool<Workspace>& workspaces,
           const Workers& workers, SearchStats& stats);

  void compute(SeedLists sources, bool with_distances, std::span<CostVector> columns,
               SearchStats& stats) const override;

 private:
  const std::vector<Hub>& find_hubs(Direction direction, Seeds seeds, Workspace& workspace) const;

  const Dissection& dissection_;
  const Metric& metric_;
  Pool<Workspace>& workspaces_;
  Buckets buckets_;
};

}  // namespace waymark
