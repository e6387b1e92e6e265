#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

using XmlResponseTest = BrowserTest;

TEST_F(XmlResponseTest, IsADocumentOnlyIfItIsWellFormed) {
  server_.Route("/good", HttpReply("<a><B/></a>", {"Content-Type: text/xml"}));
  server_.Route("/bad", HttpReply("<a><B></a>", {"Content-Type: text/xml"}));
  EXPECT_EQ(Evaluate(R"(return ['/good', '/bad'].map(url => {
      const xhr = new XMLHttpRequest;
      xhr.open('GET', url, false);
      xhr.send();
      return String(xhr.responseXML?.documentElement.firstChild.nodeName);
    }).join())"),
            "B,undefined");
}

}  // namespace bulkhead::testing
