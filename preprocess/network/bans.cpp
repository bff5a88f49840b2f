#include "preprocess/network/bans.h"

namespace waymark {

Bans::Bans(std::size_t arc_count, const std::vector<ArcSequence>& forbidden)
    : begins_ban_(arc_count), forbidden_(forbidden.begin(), forbidden.end()) {
  for (const ArcSequence& sequence : forbidden_) {
    begins_ban_[index(sequence.front())] = true;
    for (auto end = sequence.begin() + 2; end < sequence.end(); ++end) {
      const ArcSequence prefix(sequence.begin(), end);
      const auto state = id_at<State>(checked_count(state_count(), "vertices"));
      if (state_of_.try_emplace(prefix, state).second) histories_.push_back(prefix);
    }
  }
}

std::optional<Bans::State> Bans::step_near_ban(State state, ArcId arc) const {
  ArcSequence path = is_history(state) ? history(state) : ArcSequence{last_arc(state)};
  path.push_back(arc);
  std::optional<State> longest;
  for (; path.size() >= 2; path.erase(path.begin())) {
    if (forbidden_.contains(path)) return std::nullopt;
    if (const auto known = state_of_.find(path); known != state_of_.end() && !longest) longest = known->second;
  }
  return longest.value_or(after(arc));
}

}  // namespace waymark
