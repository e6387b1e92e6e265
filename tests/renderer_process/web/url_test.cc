#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

using DomUrlTest = testing::ScriptTest;

TEST_F(DomUrlTest, ParsesAgainstABase) {
  EXPECT_EQ(Eval("new URL('../é?q#h', 'HTTP://A.test:80/b/c/').href, JSON.stringify(new URL('a:b'))"),
            "http://a.test/b/%C3%A9?q#h \"a:b\"");
  EXPECT_EQ(Eval("URL.parse('x'), URL.canParse('x', 'a://b'), URL.canParse('a:b', 'x')"), "null true false");
  EXPECT_EQ(Thrown("new URL('x')"), "TypeError");
}

TEST_F(DomUrlTest, SearchParamsAndTheQueryStayInStep) {
  EXPECT_EQ(Run(R"(
    const url = new URL('http://a.test/?b=1&a=~#h');
    const params = url.searchParams;
    params.append('c', 'x y');
    url.pathname = 'p';
    log(url.href);
    url.search = 'z=9';
    log(params.size, params.get('z'));
    params.delete('z');
    log(url.href))"),
            "http://a.test/p?b=1&a=%7E&c=x+y#h|1 9|http://a.test/p#h");
}

TEST_F(DomUrlTest, SearchParamsComeFromTextPairsOrARecord) {
  EXPECT_EQ(Eval("[`?a=1`, [['a', 1]], { a: 1 }, new Map([['a', 1]]), new URLSearchParams('a=1')]"
                 "    .map((init) => new URLSearchParams(init)).join()"),
            "a=1,a=1,a=1,a=1,a=1");
  EXPECT_EQ(Thrown("new URLSearchParams([['a']])"), "TypeError");
}

TEST_F(DomUrlTest, SearchParamsAreALiveOrderedList) {
  EXPECT_EQ(Run(R"(
    const params = new URLSearchParams('\uffff=1&b=2&🌈=3&b=4&a=5&b=6');
    params.delete('b', 4);
    log(params.getAll('b'), params.has('b', 4));
    params.set('b', 7);
    params.sort();
    log([...params.values()]);
    params.forEach((value, name) => name === 'a' && params.delete('b'));
    log(params.keys().take(2).toArray()))"),
            "['2', '6'] false|['5', '7', '3', '1']|['a', '🌈']");
}

}  // namespace
}  // namespace bulkhead::web
