#pragma once

#include "engine/runtime/passes.h"
#include "engine/runtime/reloadable_dataset.h"
#include "engine/services/preset_defaults.h"
#include "waymark/router.h"

namespace waymark {

struct Router::Impl {
  template <class Request>
  Context context_of(const Request& request, const Budget& budget = {}) const {
    return dataset->context_of(request, budget, admit);
  }
  // A trace may have delivered anywhere.
  Context context_of(const MatchRequest& request, const Budget& budget = {}) const {
    const Context context = dataset->context_of(request, budget, admit);
    return context.passes ? context.with(context.passes->for_all()) : context;
  }
  template <class Request, class Serve>
  auto answer(const Request& request, const Budget& budget, const Serve& serve) const {
    return with_preset(context_of(request, budget), request, serve);
  }
  template <class Handle, class Request>
  std::unique_ptr<Handle> open(const Request& request, const Budget& budget = {}) const {
    return answer(request, budget, [](const Context& context, const Request& whole) {
      return std::make_unique<Handle>(context, whole);
    });
  }
  std::shared_ptr<Dataset> current() const { return dataset->current(); }

  std::shared_ptr<ReloadableDataset> dataset;
  Admission admit{};
};

struct RouterAccess {
  static const Router::Impl& of(const Router& router) { return *router.impl_; }
  static Router with_admission(Router router, Admission admit) {
    router.impl_ = std::make_shared<Router::Impl>(Router::Impl{router.impl_->dataset, std::move(admit)});
    return router;
  }
};

}  // namespace waymark
