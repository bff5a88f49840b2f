#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <ctime>
#include <deque>
#include <nlohmann/json.hpp>
#include <thread>

#include "http/server/api.h"
#include "http/server/chunk_joiner.h"
#include "http/server/server.h"
#include "tests/support/client.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

std::string gzip_member(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string bytes(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  deflateEnd(&stream);
  return bytes.substr(0, stream.total_out);
}

// HTTP itself, as clients and proxies send it.
class Wire : public testing::Test {
 protected:
  static constexpr std::string_view kQuery = "POST /route/v1/car HTTP/1.1\r\nContent-Type: application/json\r\n";
  static constexpr std::string_view kUpdate = "PUT /traffic/v1/car HTTP/1.1\r\nAuthorization: Bearer t\r\n";
  static constexpr std::string_view kChunked = "Transfer-Encoding: chunked\r\n\r\n";

  // These three give the last headers of a request, and its body.
  static std::string plain(const std::string& body) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  }

  static std::string gzipped(const std::string& members) { return "Content-Encoding: gzip\r\n" + plain(members); }

  static std::string chunked(std::string_view body, std::size_t step, std::string_view codings = "chunked") {
    std::string bytes = fmt::format("Transfer-Encoding: {}\r\n\r\n", codings);
    for (; !body.empty(); body.remove_prefix(std::min(step, body.size())))
      bytes += fmt::format("{:x}\r\n{}\r\n", std::min(step, body.size()), body.substr(0, step));
    return bytes + "0\r\n\r\n";
  }

  static std::string header(const Client::Response& reply, const std::string& name) {
    const std::size_t line = reply.head.find("\r\n" + name + ": ");
    if (line == std::string::npos) return "none";
    const std::size_t start = line + name.size() + 4;
    return reply.head.substr(start, reply.head.find('\r', start) - start);
  }

  int serve(http::Settings settings = {}) {
    settings.port = 0;
    settings.threads = 1;
    settings.admin_token = "t";
    return server.emplace(map.router(), settings).port();
  }

  Client::Response ask(std::string_view start, std::string_view rest = "\r\n") const {
    Client client(server->port());
    client.send(fmt::format("{}{}", start, rest));
    return client.receive();
  }

  std::string query(std::size_t padded_to = 0) const {
    const std::string json = fmt::format(R"({{"coordinates":[[{},{}],[{},{}]]}})", map.at('s').lon, map.at('s').lat,
                                         map.at('t').lon, map.at('t').lat);
    return fmt::format("{:>{}}", json, std::max(padded_to, json.size()));
  }

  SketchMap map{road_with_bypass("maxspeed=30")};
  std::optional<http::Server> server;
};

TEST_F(Wire, ABodyMeansTheSameHoweverItIsSent) {
  serve({.route_cache = 0});
  for (const std::string& json : {query(), query(300'000)}) {
    const Client::Response expected = ask(kQuery, plain(json));
    ASSERT_EQ(expected.status, 200);
    const std::string member = gzip_member(json);
    const std::string members =
        gzip_member(json.substr(0, json.size() - 9)) + gzip_member("") + gzip_member(json.substr(json.size() - 9));
    for (const std::string& rest :
         {chunked(json, 1), chunked(json, 171, "Chunked"), chunked(json, SIZE_MAX), gzipped(member), gzipped(members),
          "Content-Encoding: X-GZIP\r\n" + chunked(member, 7), chunked(member, 7, "gzip, chunked"),
          "Transfer-Encoding: gzip\r\n" + chunked(member, 7), "Content-Encoding: identity\r\n" + plain(json)})
      EXPECT_EQ(ask(kQuery, rest).body, expected.body) << rest.substr(0, 60);
  }
}

TEST_F(Wire, ExtensionsAndTrailersAreSkippedAndRequestsMayFollow) {
  Client client(serve());
  client.send(fmt::format("{}Expect: 100-continue\r\n{}", kUpdate, kChunked));
  EXPECT_EQ(client.receive(false).status, 100);
  client.send(fmt::format(
      "00A ;a=\"b;c\"\r\n97,109,0\n1\r\n8;d\r\n15,97,20\r\n0;e\r\nConnection: close\r\nContent-Length: 3\r\n\r\n"
      "{0}{1}{0}{2}GET /health HTTP/1.1\r\n\r\n",
      kQuery, chunked(query(), 5), gzipped(gzip_member(query()))));
  EXPECT_EQ(Json::parse(client.receive().body)["applied"], 2);
  for (int i = 0; i < 2; ++i) EXPECT_GT(Json::parse(client.receive().body)["routes"][0]["distance"], 500);
  EXPECT_THAT(client.receive().body, HasSubstr("dataset_version"));
}

TEST_F(Wire, ABrokenUpdateIsRefusedWithItsCauseAndChangesNothing) {
  serve();
  ASSERT_EQ(ask(kUpdate, gzipped(gzip_member("97,109,0"))).status, 200);
  const std::string row = "115,97,20\n";
  const std::string member = gzip_member(row);
  const auto after_a_row = [&](const char* bytes) { return fmt::format("{}a\r\n{}\r\n{}", kChunked, row, bytes); };
  const auto flipped = [&](std::size_t at) {
    return std::string(member).replace(at, 1, 1, static_cast<char>(~member[at]));
  };
  std::vector<std::tuple<std::string, int, std::string>> cases = {
      {after_a_row("\r\n"), 400, "hexadecimal"},
      {after_a_row("-1\r\n"), 400, "hexadecimal"},
      {after_a_row("0x0\r\n\r\n"), 400, "hexadecimal"},
      {after_a_row("0 0\r\n\r\n"), 400, "hexadecimal"},
      {after_a_row("0\n\n"), 400, "CR LF"},
      {after_a_row("0;a\rb\r\n\r\n"), 400, "CR LF"},
      {after_a_row("1\r\nab\r\n0\r\n\r\n"), 400, "does not have the size"},
      {after_a_row("0\r\nGET / HTTP/1.1\r\n\r\n"), 400, "after the last chunk"},
      {after_a_row("10000000000000000\r\n\r\n"), 413, "limit"},
      {"Content-Length: 5\r\n" + chunked("", 1), 400, "both"},
      {chunked("", 1, "chunked, gzip"), 400, "must end with chunked"},
      {chunked("", 1, ""), 400, "must end with chunked"},
      {chunked("", 1, "br, chunked"), 501, "Transfer-Encoding"},
      {"Content-Encoding: br\r\n" + plain(row), 415, "gzip"},
      {"Content-Encoding: gzip\r\n" + gzipped(gzip_member(member)), 415, "once"},
      {"Content-Encoding: gzip\r\n\r\n", 400, "cut short"},
      {gzipped(row), 400, "damaged"},
      {gzipped(member + row), 400, "damaged"},
      {gzipped(flipped(member.size() - 8)), 400, "damaged"},
      {gzipped(flipped(member.size() - 1)), 400, "damaged"},
      {gzipped(member + member.substr(0, 1)), 400, "cut short"}};
  for (std::size_t size = 0; size < member.size(); ++size)
    cases.emplace_back(gzipped(member.substr(0, size)), 400, "cut short");
  for (const auto& [rest, status, cause] : cases) {
    SCOPED_TRACE(testing::PrintToString(rest));
    const Client::Response reply = ask(kUpdate, rest);
    EXPECT_EQ(reply.status, status);
    EXPECT_THAT(Json::parse(reply.body).value("message", ""), HasSubstr(cause));
  }
  EXPECT_EQ(ask("PUT /traffic/v1/car HTTP/1.0\r\nAuthorization: Bearer t\r\n", chunked("", 1)).status, 400);
  for (const char* unfinished : {"", "0\r\n"})
    Client(server->port()).send(std::string(kUpdate) + after_a_row(unfinished));
  server.reset();
  EXPECT_EQ(map.router().traffic().version, 1);
  EXPECT_EQ(map.router().traffic().closures, 1);
}

TEST_F(Wire, AContentEncodingWithoutABodyIsIgnored) {
  serve();
  EXPECT_EQ(ask("GET /health HTTP/1.1\r\nContent-Encoding: br\r\n").status, 200);
  EXPECT_EQ(ask("DELETE /traffic/v1/car HTTP/1.1\r\nAuthorization: Bearer t\r\n", gzipped("")).status, 200);
}

TEST_F(Wire, TheLimitsHoldForWhatIsSentAndForWhatItBecomes) {
  serve({.max_traffic_mib = 1, .max_header_kib = 1, .max_body_kib = 1});
  for (const std::size_t excess : {0, 1}) {
    const int status = excess == 0 ? 200 : 413;
    for (const auto& [start, body] :
         {std::pair(kQuery, query(1024 + excess)), std::pair(kUpdate, std::string((1U << 20U) + excess, '\n'))}) {
      EXPECT_EQ(ask(start, chunked(body, body.size() / 10)).status, status);
      EXPECT_EQ(ask(start, gzipped(gzip_member(body))).status, status);
      EXPECT_EQ(ask(start, gzipped(gzip_member(body.substr(0, 600)) + gzip_member(body.substr(600)))).status, status);
    }
  }
  // None of these bodies ends.
  for (const std::string& bytes :
       {std::string("401\r\n"), "1;" + std::string(2048, 'x'), "0\r\nA: " + std::string(2048, 'x')})
    EXPECT_EQ(ask(kQuery, std::string(kChunked) + bytes).status, 413);
  EXPECT_EQ(ask(kQuery, chunked(query(1024), 1)).status, 413);
}

TEST_F(Wire, AnInflatedBodyCountsAgainstTheWaitingMemory) {
  const int port = serve({.max_waiting_mib = 1, .client_timeout_seconds = 1000});
  std::deque<Client> senders;
  for (int i = 0; i < 4; ++i) {
    senders.emplace_back(port).send(fmt::format("{}{}fffff\r\n{}", kQuery, kChunked, std::string(230'000, ' ')));
    for (int turn = 0; turn < 5; ++turn) Client(port).get("/health");
  }
  EXPECT_EQ(ask(kQuery, gzipped(gzip_member(query(300'000)))).status, 200);
  EXPECT_TRUE(senders.front().ends_cleanly());
}

TEST_F(Wire, InflatingLeavesTheSharedThreadsOnceItGrowsLarge) {
  const http::Settings settings = {.admin_token = "t"};
  http::Api api(map.router(), settings, http::Log::nowhere(), nullptr);
  const auto bytes_on_shared_thread = [&](const std::string& method, std::string_view target, const std::string& body) {
    bool is_shared = true;
    std::size_t most = 0;
    http::Schedule schedule = {1, 1, std::chrono::hours(1), [&] { is_shared = false; }};
    http::Job job(schedule, [] { return false; });
    http::Record record;
    http::Request request = {.job = job, .record = record, .target = target, .method = method};
    request.authorization = "Bearer t";
    request.content_type = "application/json";
    request.inflate = [&](const http::OnProgress& on_progress) -> std::string_view {
      http::gunzip(gzip_member(body), SIZE_MAX, [&](std::size_t bytes) {
        if (is_shared) most = bytes;
        on_progress(bytes);
      });
      return body;
    };
    EXPECT_EQ(api.answer(request).status, 200);
    return most;
  };
  EXPECT_EQ(bytes_on_shared_thread("POST", "/route/v1/car", query(50'000)), 50'000);
  EXPECT_LT(bytes_on_shared_thread("POST", "/route/v1/car", query(1'000'000)), 100'000);
  EXPECT_EQ(bytes_on_shared_thread("PUT", "/traffic/v1/car", "97,109,0"), 0);
}

// If it went back over the bytes, this would take hours.
TEST(ChunkJoiner, TakesALongBodyByteByByte) {
  const std::string filler(1'000'000, 'x');
  const std::string bytes = fmt::format("f4240;{0}\r\n{0}\r\n1\r\ny\r\n0\r\nA: {0}\r\n\r\n", filler);
  http::ChunkJoiner joiner;
  http::Frame frame = {.head_end = 4, .body_limit = bytes.size()};
  std::string received = "head";
  std::size_t size = 0;
  while (!joiner.join(received, frame, 0)) received += bytes.at(size++);
  EXPECT_EQ(frame.end, 4 + bytes.size());
  EXPECT_TRUE(received.substr(0, frame.body_end) == "head" + filler + "y");
}

TEST_F(Wire, ATargetMayNameItsHost) {
  Client client(serve());
  for (const auto& [absolute, path] : {std::pair("http://localhost:5000/health?a=http://b/c", "/health"),
                                       {"HTTPS://user@[::1]/info", "/info"},
                                       {"http://localhost", "/"},
                                       {"http://localhost?a=/health", "/"}}) {
    const Client::Response reply = client.get(absolute);
    EXPECT_EQ(reply.status, 200) << absolute;
    EXPECT_TRUE(reply.body == client.get(path).body) << absolute;
  }
  EXPECT_EQ(ask("DELETE http://localhost/traffic/v1/car HTTP/1.1\r\n").status, 401);
}

TEST_F(Wire, EveryReplyHasThePresentDate) {
  serve();
  for (const char* start : {"GET /health HTTP/1.1\r\n", "BREW / HTTP/1.1\r\n", "GET\r\n"}) {
    const std::time_t before = std::time(nullptr);
    const std::string date = header(ask(start), "Date");
    ASSERT_THAT(date, testing::MatchesRegex("[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} GMT"));
    std::tm parts{};
    strptime(date.c_str(), "%a, %d %b %Y %T", &parts);
    EXPECT_THAT(timegm(&parts), testing::AllOf(testing::Ge(before), testing::Le(std::time(nullptr))));
    std::this_thread::sleep_for(std::chrono::milliseconds(500));  // So that a date that is kept goes stale.
  }
}

TEST_F(Wire, VaryMarksTheRepliesThatMayBeGzipped) {
  const int port = serve({.max_buffered_cells = 4});
  for (const auto& [target, vary] : {std::pair("/route/v1/car/8,47;8,47", "Accept-Encoding"),
                                     {"/table/v1/car/8,47;8,47;8,47", "Accept-Encoding"},
                                     {"/", "Accept-Encoding"},
                                     {"/table/v1/car/8,47;8,47.npy", "none"},
                                     {"/route", "none"}}) {
    for (const char* headers : {"", "Accept-Encoding: gzip\r\n"})
      EXPECT_EQ(header(Client(port).get(target, headers), "Vary"), vary) << target;
  }
}

TEST_F(Wire, HeadGetsTheHeadersOfGetAndNoBody) {
  const int port = serve({.max_buffered_cells = 4, .max_url_kib = 1});
  for (const std::string& rest : std::vector<std::string>{
           "/health HTTP/1.1\r\n", "/health HTTP/1.1\r\nAccept-Encoding: gzip\r\n", "/route HTTP/1.1\r\n",
           "/table/v1/car/8,47;8,47 HTTP/1.1\r\n", "/table/v1/car/8,47;8,47;8,47 HTTP/1.1\r\n",
           "/table/v1/car/8,47;8,47;8,47.npy HTTP/1.1\r\n", "/ HTTP/2\r\n",
           "/ HTTP/1.1\r\nContent-Length: 99999999\r\n", "/ HTTP/1.1\r\nA: " + std::string(9000, 'a') + "\r\n",
           "/" + std::string(2000, 'a') + " HTTP/1.1\r\n"}) {
    SCOPED_TRACE(rest.substr(0, 60));
    Client client(port);
    client.send("\r\nHEAD " + rest + "Connection: close\r\n\r\n");
    const Client::Response reply = client.receive(false);
    EXPECT_EQ(client.rest(), "");
    const Client::Response full = ask("GET " + rest);
    EXPECT_EQ(reply.status, full.status);
    EXPECT_EQ(header(reply, "Content-Length"), header(full, "Content-Length"));
  }
}

TEST_F(Wire, NoContentHasNoLength) {
  Client client(serve());
  client.send("OPTIONS /route HTTP/1.1\r\n\r\n");
  EXPECT_THAT(client.receive().head, testing::AllOf(HasSubstr(" 204 "), Not(HasSubstr("Content-Length"))));
  EXPECT_EQ(client.get("/health").status, 200);
}

TEST_F(Wire, Http10IsNotToldToContinue) {
  Client client(serve());
  client.send(fmt::format("POST /route/v1/car HTTP/1.0\r\nContent-Type: application/json\r\nExpect: 100-continue\r\n{}",
                          plain(query(300'000))));  // More than is read at once.
  EXPECT_EQ(client.receive(false).status, 200);
}

TEST_F(Wire, OneHeaderMayHave8KiB) {
  Client client(serve());
  EXPECT_EQ(client.get("/health", "A: " + std::string(8187, 'a') + "\r\n").status, 200);
  const Client::Response reply = client.get("/health", "A: " + std::string(8188, 'a') + "\r\n");
  EXPECT_EQ(reply.status, 431);
  EXPECT_EQ(Json::parse(reply.body)["code"], "TooBig");
}

}  // namespace
}  // namespace waymark::test
