#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "preprocess/network/turn_automaton.h"
#include "tests/support/plan.h"

// What a driver would rather not do: it adds to a route's weight, and never to its duration.
namespace waymark::test {
namespace {

double penalty_of(const Route& route) { return route.weight - route.duration_s; }

// Two carriageways `width` apart, with a gap at a and b.
Plan divided_road(double width, bool has_roundabout) {
  Plan plan = {{{'s', {0, 0}},
                {'a', {200, 0}},
                {'p', {700, 0}},
                {'r', {740, width / 2}},
                {'v', {700, width}},
                {'b', {200, width}},
                {'t', {0, width}}},
               {{"sap", "highway=primary,oneway=yes,name=Ring"},
                {"vbt", "highway=primary,oneway=yes,name=Ring"},
                {"ab", "highway=primary_link"}}};
  if (has_roundabout) plan.ways["prvp"] = "highway=primary,junction=roundabout";
  return plan;
}

TEST(TurnRounds, CostByTheRoomAndTheVehicle) {
  const BuiltPlan narrow(divided_road(7, true));
  EXPECT_EQ(narrow.path("truck", "st"), "saprvbt");
  EXPECT_EQ(narrow.path("car", "st"), "sabt");
  EXPECT_NEAR(penalty_of(narrow.route("car", "st")), 6 * 4.8 * (1 - 7 / 14.4) * (1 + 60.0 / 50), 0.51);
  const BuiltPlan wide(divided_road(40, true));
  EXPECT_EQ(wide.path("truck", "st"), "sabt");
  EXPECT_NEAR(penalty_of(wide.route("truck", "st")), 0, 1e-6);
}

TEST(TurnRounds, StayPossibleAndAreAnnounced) {
  const Route route = BuiltPlan(divided_road(7, false)).route("truck", "st");
  EXPECT_EQ(BuiltPlan::nodes_of(route), "sabt");
  EXPECT_LT(route.duration_s, 60);
  EXPECT_EQ(route.legs[0].steps.at(1).maneuver.modifier, Modifier::kUturn);
}

TEST(TurnRounds, ATurningCircleIsTightForATruck) {
  const BuiltPlan plan({{{'s', {0, 0}}, {'a', {200, 0}}, {'c', {400, 0}}, {'t', {0, 60}}},
                        {{"sa", "oneway=yes"}, {"ac", ""}, {"at", "oneway=yes"}},
                        {{'c', "highway=turning_circle"}}});
  const auto penalty = [&](const std::string& profile) {
    Point back(Coordinate{300 / kMetresPerDegree, 0});
    back.bearing = {270, 10};
    const Route route = required(
        plan.router().route({.profile = profile, .points = {Coordinate{0, 0}, back}, .snapping = Snapping::kAny}));
    return penalty_of(route);
  };
  EXPECT_NEAR(penalty("car"), 0, 1e-6);
  EXPECT_GT(penalty("truck"), 0.5 * 16.5 * 25);
}

TEST(TurnRounds, CostTheSameHoweverManyNodesDrawThem) {
  Plan split = divided_road(9, true);
  split.ways.erase("ab");
  split.nodes.insert({{'x', {200, 3}}, {'y', {200, 6}}});
  for (const char* part : {"ax", "xy", "yb"}) split.ways[part] = "highway=primary_link";
  const double whole = penalty_of(BuiltPlan(divided_road(9, true)).route("car", "st"));
  EXPECT_GT(whole, 20);
  EXPECT_NEAR(penalty_of(BuiltPlan(split).route("car", "st")), whole, 1e-6);
}

TEST(TurnRounds, ABendJustAfterTheJunctionIsPartOfThem) {
  const BuiltPlan map({{{'s', {0, 0}}, {'a', {200, 0}}, {'p', {400, 0}}, {'b', {200, 12}}, {'t', {0, 12}}},
                       {{"sap", "highway=primary"}, {"abt", "highway=primary"}}});
  EXPECT_NEAR(penalty_of(map.route("truck", "st")), 25 * 16.5 * (1 - 12 / 36.3) * (1 + 52.0 / 50), 0.51);
}

TEST(TurnRounds, AHairpinCountsUnlessItIsABendOfTheMainRoad) {
  const auto penalty = [](const std::string& first, const std::string& second, const std::string& side_road) {
    const BuiltPlan map(
        {{{'s', {0, 0}}, {'a', {195, 0}}, {'m', {200, 5}}, {'b', {195, 10}}, {'t', {0, 10}}, {'p', {400, 5}}},
         {{first, "highway=trunk,oneway=yes"}, {second, "highway=trunk,oneway=yes"}, {"mp", side_road}}});
    return penalty_of(map.route("truck", "st"));
  };
  EXPECT_GT(penalty("sam", "mbt", "highway=trunk"), 300);
  EXPECT_NEAR(penalty("sam", "mbt", "highway=service"), 0, 1e-6);
  EXPECT_GT(penalty("sm", "mt", "highway=service"), 300);
}

TEST(TurnRounds, ADrivewayIsNoPlaceForThem) {
  // A loop through a drive-through, and a roundabout 900 m on.
  Plan plan = divided_road(7, true);
  plan.ways.erase("ab");
  plan.nodes.insert({{'x', {230, -30}}, {'y', {230, 37}}});
  plan.ways["axyb"] = "highway=service,service=drive-through";
  plan.nodes['p'][0] = plan.nodes['v'][0] = 1100;
  plan.nodes['r'][0] = 1140;
  const BuiltPlan map(plan);
  EXPECT_EQ(map.path("truck", "st"), "saprvbt");
  EXPECT_EQ(map.path("truck", "sx"), "sax");
}

TEST(Rejoins, SlowTrafficIsNotPassedByTheRampsButAClosureIs) {
  const BuiltPlan map({{{'s', {0, 0}},
                        {'a', {500, 0}},
                        {'b', {1100, 0}},
                        {'t', {1600, 0}},
                        {'x', {800, -40}},
                        {'y', {830, -40}},
                        {'z', {800, -300}}},
                       {{"sabt", "highway=motorway"},
                        {"ax", "highway=motorway_link"},
                        {"yb", "highway=motorway_link"},
                        {"zxy", "highway=secondary"}}});
  const auto path_at = [&](double speed_kmh) {
    map.router().update_traffic({.speeds = {{NodePair{'a', 'b'}, speed_kmh}}});
    return map.path("car", "st");
  };
  EXPECT_EQ(path_at(20), "sabt");
  EXPECT_EQ(path_at(0), "saxybt");
  EXPECT_NEAR(penalty_of(map.route("car", "st")), 120, 1e-6);
  for (const char* ends : {"sz", "zt"}) EXPECT_NEAR(penalty_of(map.route("car", ends)), 0, 1e-6) << ends;
}

TEST(Signals, ThoseOfOneJunctionDelayOnce) {
  const auto seconds_with = [](std::string_view signals) {
    Plan plan = {{{'s', {0, 0}},
                  {'a', {86, 0}},
                  {'x', {100, 0}},
                  {'b', {114, 0}},
                  {'c', {160, 0}},
                  {'t', {200, 0}},
                  {'n', {100, 90}}},
                 {{"saxbct", "highway=residential"}, {"nx", "highway=residential"}}};
    for (const char node : signals) plan.node_tags[node] = "highway=traffic_signals";
    return BuiltPlan(plan).route("car", "st").duration_s;
  };
  EXPECT_NEAR(seconds_with("ab") - seconds_with(""), 3, 0.05);
  EXPECT_NEAR(seconds_with("axbc") - seconds_with(""), 6, 0.05);
}

// Five by five nodes a few metres apart, joined at random.
Plan random_thicket(std::mt19937& random) {
  constexpr int kSide = 5;
  const auto jitter = [&] { return static_cast<double>(random() % 200) / 100; };
  Plan plan;
  for (int i = 0; i < kSide * kSide; ++i) {
    const char node = static_cast<char>('A' + i);
    const int row = i / kSide;
    plan.nodes[node] = {6 * (i % kSide) + jitter(), 6 * row + jitter()};
    for (const int step : {1, kSide}) {
      if (i < step || (step == 1 && i % kSide == 0) || random() % 4 == 0) continue;
      std::string way = {node, static_cast<char>(node - step)};
      if (random() % 2 == 0) std::swap(way[0], way[1]);
      plan.ways[way] = random() % 2 == 0 ? "oneway=yes" : "oneway=no";
    }
  }
  return plan;
}

// The car's rule, applied to a list of nodes. Nothing where the map's rounding could decide.
std::optional<double> slow_penalty(const Plan& plan, const std::string& path) {
  const auto piece = [&](std::size_t i) {
    return Metres{plan.nodes.at(path[i + 1])[0] - plan.nodes.at(path[i])[0],
                  plan.nodes.at(path[i + 1])[1] - plan.nodes.at(path[i])[1]};
  };
  bool is_close_call = false;
  const auto reverses = [&](std::size_t i, std::size_t k) {
    const double turn = std::atan2(piece(i)[1], piece(i)[0]) - std::atan2(piece(k)[1], piece(k)[0]);
    const double degrees = std::abs(std::remainder(turn * 180 / std::numbers::pi, 360));
    is_close_call |= std::abs(degrees - 150) < 0.5;
    return degrees >= 150;
  };
  const auto is_junction = [&](char node) {
    return std::ranges::count_if(plan.ways,
                                 [&](const auto& way) { return way.first.find(node) != std::string::npos; }) > 2;
  };
  double total = 0;
  std::size_t earliest = 0;  // A turn-round holds no other.
  for (std::size_t out = 1; out + 1 < path.size(); ++out) {
    double room = 0;
    for (std::size_t in = out; in-- > earliest; room += std::hypot(piece(in)[0], piece(in)[1])) {
      if (!reverses(in, out)) continue;
      const bool counts =
          path[out - 1] == path[out + 1] || std::ranges::any_of(path.substr(in + 1, out - in), is_junction);
      if (counts) total += 6 * 4.8 * std::max(0.0, 1 - room / 14.4) * (1 + 25.0 / 50);
      earliest = in + 1;
      break;
    }
  }
  return is_close_call ? std::nullopt : std::optional(total);
}

TEST(Oracle, TurnRoundsInAThicketCostWhatTheRuleSays) {
  int penalised = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Plan plan = random_thicket(random);
    const BuiltPlan map(plan);
    for (int trip = 0; trip < 100; ++trip) {
      const auto from = static_cast<char>('A' + random() % 25);
      const std::optional<Route> route = map.find("car", from, static_cast<char>('A' + random() % 25));
      if (!route || route->distance_m == 0) continue;
      const std::string path = BuiltPlan::nodes_of(*route);
      const std::optional<double> expected = slow_penalty(plan, path);
      if (!expected) continue;
      EXPECT_NEAR(penalty_of(*route), *expected, *expected > 0 ? 2.5 : 0.5) << path;
      penalised += *expected > 5 ? 1 : 0;
    }
  }
  EXPECT_GT(penalised, 50);
}

TEST(Oracle, TheAutomatonFindsEverySequenceThatAPathEndsWith) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto arcs = [&](std::size_t count) {
      ArcSequence sequence;
      while (sequence.size() < count) sequence.push_back(id_at<ArcId>(random() % 3));
      return sequence;
    };
    const std::vector<ArcSequence> forbidden = {arcs(4), arcs(5)};
    std::vector<PenalisedSequence> penalised;
    for (int i = 1; i <= 8; ++i) penalised.push_back({arcs(2 + random() % 4), 1.0 * i});
    const TurnAutomaton automaton(3, {{forbidden[0]}, {forbidden[1]}}, penalised);

    ArcSequence path = arcs(1);
    TurnAutomaton::State state = TurnAutomaton::after(path[0]);
    const auto ends_path = [&](const ArcSequence& end) {
      return end.size() <= path.size() && std::equal(end.rbegin(), end.rend(), path.rbegin());
    };
    for (const ArcId arc : arcs(60)) {
      path.push_back(arc);
      const auto step = automaton.step(state, arc);
      ASSERT_EQ(!step, std::ranges::any_of(forbidden, ends_path));
      if (!step) {
        path.pop_back();
        continue;
      }
      double largest = 0;
      for (const auto& [sequence, seconds] : penalised) largest = ends_path(sequence) ? seconds : largest;
      ASSERT_EQ(step->penalty_s, largest);
      state = step->next;
    }
  }
}

}  // namespace
}  // namespace waymark::test
