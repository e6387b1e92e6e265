#include "tests/integration/devtools_test.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::testing {

class DomCommandsTest : public DevToolsTest {
 protected:
  json::object Handle(const std::string& expression) {
    return {{"objectId", Call("Runtime.evaluate", {{"expression", expression}}).at("result").at("objectId")}};
  }
  static std::string Rounded(const json::value& numbers) {
    std::string text;
    for (const json::value& number : numbers.as_array())
      text += std::to_string(std::lround(number.to_number<double>())) + ' ';
    return text;
  }
};

TEST_F(DomCommandsTest, QuadsAreInThePagesViewportEvenInAFrame) {
  Load(Page(R"(<body style="margin: 0"><iframe style="margin: 100px; border: 5px solid"
      srcdoc="<body style='margin: 0'><div style='width: 20px; height: 10px; padding: 2px'></div>"></iframe>)"));
  const json::object div = Handle("frames[0].document.querySelector('div')");
  EXPECT_EQ(Rounded(Call("DOM.getContentQuads", div).at("quads").at(0)), "105 105 129 105 129 119 105 119 ");
  EXPECT_EQ(Rounded(Call("DOM.getBoxModel", div).at("model").at("content")), "107 107 127 107 127 117 107 117 ");
  EXPECT_EQ(TextOf(Call("DOM.getContentQuads", Handle("document.head")).at("message")),
            "Node does not have a layout object");
}

TEST_F(DomCommandsTest, OnlyWhatIsOutOfViewIsScrolledTo) {
  Load(
      Page("<!doctype html><body style='margin: 0'><div id=a style='height: 100px; margin-bottom: 2000px'></div><div "
           "id=b style='height: 100px; margin-bottom: 2000px'></div>"));
  Call("DOM.scrollIntoViewIfNeeded", Handle("a"));
  EXPECT_EQ(ValueOf("scrollY"), 0);
  Call("DOM.scrollIntoViewIfNeeded", Handle("b"));
  EXPECT_EQ(Call("Page.getLayoutMetrics").at("cssVisualViewport").at("pageY").to_number<int>(), 1850);
}

TEST_F(DomCommandsTest, AllTheElementsAtAPointAreFoundButNotPastARoundCorner) {
  Load(Page(R"(<!doctype html><style>div { position: fixed; inset: 0; width: 100px; height: 100px }</style>
      <div id=low></div><div id=round style="border-radius: 999px"></div>)"));
  EXPECT_EQ(
      TextOf(ValueOf("[50, 5].map(n => document.elementsFromPoint(n, n).map(e => e.id || e.localName)).join(' ')")),
      "round,low,html low,html");
  EXPECT_EQ(ValueOf("visualViewport.width"), 800);
}

TEST_F(DomCommandsTest, NewContentHasLoadedOnlyWhenItsScriptsHaveRun) {
  server_.Route("/a.css", HttpReply("", {"Content-Type: text/css"}));
  Load(Page("<p>"));
  Call("Page.setDocumentContent",
       {{"frameId", target_}, {"html", "<link rel=stylesheet href=a.css><script>document.title = 'ran'</script>"}});
  Event("Page.loadEventFired");
  EXPECT_EQ(TextOf(ValueOf("document.title")), "ran");
}

TEST_F(DomCommandsTest, AFileChooserIsReportedAndFilled) {
  const TempFolder folder;
  Load(Page("<input id=i type=file onchange='changed = true'>"));
  Call("Page.setInterceptFileChooserDialog", {{"enabled", true}});
  ValueOf("i.click(); 0");
  const json::value node = Event("Page.fileChooserOpened").at("backendNodeId");
  EXPECT_EQ(Call("DOM.setFileInputFiles", {{"backendNodeId", node}, {"files", json::array{folder.Path() + "/absent"}}})
                .at("code"),
            -32602);
  Call("DOM.setFileInputFiles",
       {{"backendNodeId", node}, {"files", json::array{folder.Write("my notes.txt", "hello")}}});
  EXPECT_EQ(TextOf(ValueOf("i.files[0].text().then(text => [changed, i.files[0].name, i.files[0].type, text].join())")),
            "true,my notes.txt,text/plain,hello");
}

TEST_F(DomCommandsTest, ABindingIsInEachNewDocument) {
  Call("Runtime.enable");
  Call("Runtime.addBinding", {{"name", "tell"}});
  Call("Page.navigate", {{"url", Page("<script>tell('early')</script>")}});
  EXPECT_EQ(TextOf(Event("Runtime.bindingCalled").at("payload")), "early");
}

TEST_F(DomCommandsTest, TheAccessibilityTreeHasRolesAndNames) {
  Load(Page(
      R"(<title>Shop</title><h1>Hi <img alt=there></h1><label>Age <input type=number></label><button hidden>No</button>
      <span id=n hidden>Close</span><div role=button aria-labelledby=n></div><a href=x aria-hidden=true>No</a><input type=submit>)"));
  std::string tree;
  const json::object answer = Call("Accessibility.getFullAXTree");
  for (const json::value& node : answer.at("nodes").as_array()) {
    if (node.at("role").at("value") != "StaticText")
      tree += TextOf(node.at("role").at("value")) + ':' + TextOf(node.at("name").at("value")) + ',';
  }
  EXPECT_EQ(tree, "RootWebArea:Shop,heading:Hi there,image:there,spinbutton:Age,button:Close,button:Submit,");
  json::object query = Handle("document");
  query["role"] = "button";
  query["accessibleName"] = "Close";
  EXPECT_EQ(Call("Accessibility.queryAXTree", query).at("nodes").as_array().size(), 1U);
}

}  // namespace bulkhead::testing
