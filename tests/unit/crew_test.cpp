#include "http/server/crew.h"

#include <gtest/gtest.h>

#include <future>

namespace waymark::test {
namespace {

TEST(Crew, AThreadThatIsHeldUpGetsAnotherInItsPlace) {
  std::promise<void> second_has_come;
  std::atomic<int> calls = 0;
  http::Crew crew(1, [&] {
    if (++calls == 1) {
      crew.watch([&] { second_has_come.get_future().wait_for(std::chrono::seconds(30)); });
    } else {
      second_has_come.set_value();
    }
    return false;
  });
  crew.start();
  EXPECT_TRUE(crew.wait_for_end(std::chrono::seconds(60)));
  EXPECT_EQ(calls, 2);
}

}  // namespace
}  // namespace waymark::test
