#include <gtest/gtest.h>

#include "fetch/robots.hpp"
#include "fetch/url.hpp"
#include "support/scratch.hpp"

namespace cuda_err::fetch {
namespace {

TEST(ForumRoot, TakesAddressesAsPeopleTypeThem) {
  for (const char* typed : {"forum.example.org", "https://forum.example.org/",
                            " HTTPS://Forum.Example.org:443/latest?page=2#top",
                            "https://forum.example.org/categories/"}) {
    EXPECT_EQ(forum_root(typed).text(), "https://forum.example.org") << typed;
  }
  EXPECT_EQ(forum_root("http://example.org:8080/forum/").text(), "http://example.org:8080/forum");
}

TEST(ForumRoot, RefusesOtherSchemesAndPasswords) {
  const auto refusal = [](const char* typed) { return test::error_of([&] { forum_root(typed); }); };
  EXPECT_EQ(refusal("file:///dump"), "'file:///dump' is not an http or https address");
  EXPECT_EQ(refusal("ftp://example.org"), "'ftp://example.org' is not an http or https address");
  EXPECT_EQ(refusal(""), "'' is not an http or https address");
  EXPECT_EQ(refusal("https://me:pass@example.org"),
            "the address holds a user name or password; put an API key in CUDA_ERR_API_KEY");
}

TEST(Robots, LongestRuleDecidesAndAllowWinsATie) {
  const Robots robots = Robots::parse(
      "\xEF\xBB\xBFuser-AGENT: * # all\r\nDisallow: /t/\rAllow: /t/1\nDisallow: /a\nAllow: /a\n"
      "Disallow:");
  EXPECT_FALSE(robots.allows("/t/2.json"));
  EXPECT_TRUE(robots.allows("/t/12.json"));
  EXPECT_TRUE(robots.allows("/a"));
  EXPECT_TRUE(robots.allows("/latest.json"));
}

TEST(Robots, WildcardsAnchorsAndEscapes) {
  const Robots robots = Robots::parse(
      "User-agent: *\nDisallow: /t/*/*.rss\nDisallow: /*.json$\nDisallow: /*ids%5B%5D\n"
      "Disallow: /$");
  EXPECT_FALSE(robots.allows("/t/slug/5.rss?x"));
  EXPECT_TRUE(robots.allows("/t/5.rss"));
  EXPECT_FALSE(robots.allows("/a.json/b.json"));
  EXPECT_TRUE(robots.allows("/latest.json?page=1"));
  EXPECT_FALSE(robots.allows("/posts?ids[]=1"));
  EXPECT_FALSE(robots.allows("/"));
}

TEST(Robots, GroupsThatNameUsReplaceTheGeneralOne) {
  const Robots robots = Robots::parse(
      "User-agent: *\nDisallow: /\n\nUser-agent: CUDA-ERR/1.0\nUser-agent: other\nDisallow: /a\n"
      "User-agent: cuda\nDisallow: /b\nUser-agent: cuda-err\nCrawl-delay: 1.5");
  EXPECT_FALSE(robots.allows("/a"));
  EXPECT_TRUE(robots.allows("/b"));
  EXPECT_EQ(robots.crawl_delay(), 1.5);
}

}  // namespace
}  // namespace cuda_err::fetch
