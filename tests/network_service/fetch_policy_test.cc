#include <gtest/gtest.h>

#include "network_service/loader/fetch_request.h"
#include "network_service/policy/opaque_response_blocking.h"
#include "network_service/policy/request_policy.h"

namespace bulkhead::network {
namespace {

FetchRequest RequestFrom(std::string_view document, std::string_view url) {
  return {.http = {.url = *Url::Parse(url), .method = "GET"},
          .client = FetchClient{*Url::Parse(document)},
          .mode = proto::StartFetch::CORS};
}

}  // namespace

TEST(FetchRequestTest, RefusesBadPortsAndMixedContent) {
  EXPECT_EQ(RequestFrom("http://a.test/", "http://a.test:25/").Admit(), "net::ERR_UNSAFE_PORT");
  EXPECT_TRUE(RequestFrom("https://a.test/", "http://a.test/").Admit());
  EXPECT_FALSE(RequestFrom("https://a.test/", "http://localhost/").Admit());
  FetchRequest image = RequestFrom("https://a.test/", "http://a.test/");
  image.destination = proto::StartFetch::IMAGE;
  EXPECT_FALSE(image.Admit());
  EXPECT_EQ(image.http.url.Scheme(), "https");
}

TEST(FetchRequestTest, ARedirectBackHomeStaysForeign) {
  FetchRequest request = RequestFrom("http://a.test/", "http://b.test/");
  EXPECT_FALSE(request.Admit());
  EXPECT_EQ(request.SerializedOrigin(), "http://a.test");
  EXPECT_FALSE(request.FollowRedirect(302, "http://a.test/"));
  EXPECT_FALSE(request.Admit());
  EXPECT_EQ(request.tainting, proto::ResponseHead::CORS);
  EXPECT_EQ(request.SerializedOrigin(), "null");
}

TEST(FetchRequestTest, SendsSameSiteCookiesOnlyWithinTheVisitedSite) {
  FetchRequest request = RequestFrom("http://www.a.test/", "http://a.test/");
  request.credentials = proto::StartFetch::INCLUDE;
  EXPECT_EQ(request.AccessToCookies()->context, SameSiteContext::kSameSite);
  request.client->is_third_party = true;
  EXPECT_EQ(request.AccessToCookies()->context, SameSiteContext::kCrossSite);
  request.is_navigation = true;
  EXPECT_EQ(request.AccessToCookies()->context, SameSiteContext::kCrossSiteNavigation);
  request.http.method = "POST";
  EXPECT_EQ(request.AccessToCookies()->context, SameSiteContext::kCrossSitePost);
  request.http.method = "GET";
  request.client.reset();
  request.embedder = FetchClient{*Url::Parse("http://b.test/")};
  EXPECT_EQ(request.AccessToCookies()->context, SameSiteContext::kCrossSite);
}

TEST(OpaqueResponseBlockingTest, BlocksDocumentsButNotMislabelledScripts) {
  for (const char* body : {"<!doctype html>", "<!-- c --> <?xml", R"( { "a\"" : 1})", ")]}'\n[1]"}) {
    EXPECT_TRUE(ShouldBlockOpaqueResponse({}, body)) << body;
  }
  for (const char* body : {"var a = 1", "<!--\nvar a", "{ let a }", "[1].map(f)", "GIF89a"}) {
    EXPECT_FALSE(ShouldBlockOpaqueResponse({}, body)) << body;
  }
  HttpHeaders declared;
  declared.Append("Content-Type", "text/html");
  declared.Append("X-Content-Type-Options", "nosniff");
  EXPECT_TRUE(ShouldBlockOpaqueResponse(declared, "GIF89a"));
}

}  // namespace bulkhead::network
