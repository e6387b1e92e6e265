#include <gtest/gtest.h>

#include "network_service/cache/preflight_cache.h"

namespace bulkhead::network {
namespace {

using namespace std::chrono_literals;

constexpr WallTime kNoon = std::chrono::sys_days(2024y / 1 / 11) + 12h;

HttpResponseHead Head(std::initializer_list<HttpHeader> headers, int status = 200) {
  HttpResponseHead head = {status, "", {}};
  for (const HttpHeader& header : headers) head.headers.Append(header.name, header.value);
  return head;
}

std::chrono::seconds FreshFor(std::initializer_list<HttpHeader> headers) {
  return StaleFrom(Head(headers), kNoon) - kNoon;
}

TEST(FreshnessTest, MaxAgeBeatsExpiresWhichBeatsTheHeuristic) {
  const HttpHeader expires = {"Expires", "Thu, 11 Jan 2024 13:00:00 GMT"};
  const HttpHeader modified = {"Last-Modified", "Mon, 01 Jan 2024 12:00:00 GMT"};
  EXPECT_EQ(FreshFor({{"Cache-Control", "public, MAX-AGE=\"60\""}, expires, modified}), 60s);
  EXPECT_EQ(FreshFor({expires, modified}), 1h);
  EXPECT_EQ(FreshFor({modified}), 24h);
  EXPECT_EQ(FreshFor({{"Expires", "0"}, modified}), 0s);
  EXPECT_EQ(FreshFor({{"Cache-Control", "max-age=60, no-cache"}}), 0s);
  EXPECT_EQ(FreshFor({{"Cache-Control", "s-maxage=60"}}), 0s);
  EXPECT_EQ(FreshFor({{"Cache-Control", "max-age=99999999999999999999"}}).count(), INT32_MAX);
}

TEST(FreshnessTest, TimeSpentInOtherCachesCounts) {
  EXPECT_EQ(FreshFor({{"Cache-Control", "max-age=60"}, {"Age", "45"}}), 15s);
  EXPECT_EQ(FreshFor({{"Cache-Control", "max-age=60"}, {"Date", "Thu, 11 Jan 2024 11:59:50 GMT"}}), 50s);
}

TEST(FreshnessTest, OnlyWhatCanBeUsedAgainIsStored) {
  EXPECT_TRUE(IsWorthStoring(Head({{"ETag", "x"}}), kNoon));
  EXPECT_TRUE(IsWorthStoring(Head({}, 301), kNoon));
  EXPECT_FALSE(IsWorthStoring(Head({}), kNoon));
  EXPECT_FALSE(IsWorthStoring(Head({{"ETag", "x"}}, 500), kNoon));
  EXPECT_FALSE(IsWorthStoring(Head({{"ETag", "x"}, {"Vary", "*"}}), kNoon));
  EXPECT_FALSE(IsWorthStoring(Head({{"Cache-Control", "max-age=9, no-store"}}), kNoon));
  EXPECT_FALSE(IsWorthStoring(Head({{"Cache-Control", "max-age=9"}}, 206), kNoon));
}

TEST(ResponseStoreTest, TheLongestUnusedMakesRoom) {
  ResponseStore store(250);
  const auto response = std::make_shared<const StoredResponse>(StoredResponse{{}, {}, std::string(100, 'x'), {}});
  store.Put("a", response);
  store.Put("b", response);
  store.Find("a");
  store.Put("c", response);
  EXPECT_TRUE(store.Find("a") && store.Find("c"));
  EXPECT_FALSE(store.Find("b"));
}

TEST(PreflightCacheTest, AnAnswerLastsForItsMaxAgeInItsPartition) {
  const HttpRequest preflight = {Url::Parse("http://b.test/").value(), "OPTIONS", {}, nullptr};
  PreflightCache cache;
  cache.Add(preflight, {"http://a.test"}, Head({{"Access-Control-Max-Age", "60"}}).headers, kNoon);
  EXPECT_TRUE(cache.Find(preflight, {"http://a.test"}, kNoon + 59s));
  EXPECT_FALSE(cache.Find(preflight, {"http://a.test"}, kNoon + 60s));
  EXPECT_FALSE(cache.Find(preflight, {"http://a.test", /*has_credentials=*/true}, kNoon));
  EXPECT_FALSE(cache.Find(preflight, {"http://c.test"}, kNoon));
}

}  // namespace
}  // namespace bulkhead::network
