#include "base/base64.h"
#include "tests/integration/devtools_test.h"
#include "tests/support/picture.h"

namespace bulkhead::testing {

class DevicesTest : public DevToolsTest {
 protected:
  void SetUp() override {
    Launch(BrowserPath(), {"--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"});
  }
  // Only a page of localhost, or on HTTPS, can have a permission.
  void LoadSecure(const std::string& markup) {
    Page(markup);
    Load(server_.UrlOf("/", "localhost"));
  }
  void Shortcut(const char* key) {
    Call("Input.dispatchKeyEvent", {{"type", "rawKeyDown"}, {"key", key}, {"modifiers", 2}});
  }
  std::string Outcome(const std::string& promise) {
    return TextOf(ValueOf(promise + ".then(String, error => error.name)"));
  }
};

TEST_F(DevicesTest, TheClipboardIsReadOnlyByAPasteOrWithPermission) {
  LoadSecure("<input id=a value=copied><script>a.focus()</script>");
  EXPECT_EQ(Outcome("navigator.clipboard.writeText('unasked')"), "NotAllowedError");
  Shortcut("a");
  Shortcut("c");
  EXPECT_EQ(Outcome("navigator.clipboard.readText()"), "NotAllowedError");
  Page("<input id=a autofocus>");
  Load(server_.UrlOf("/", "b.test"));
  Shortcut("v");
  EXPECT_EQ(TextOf(ValueOf("a.value + navigator.clipboard")), "copiedundefined");
  LoadSecure("");
  Call("Browser.grantPermissions", {{"permissions", json::array{"clipboardReadWrite"}}});
  EXPECT_EQ(Outcome("navigator.clipboard.readText()"), "copied");
  EXPECT_EQ(
      Outcome(
          "navigator.clipboard.write([new ClipboardItem({'text/html': Promise.resolve('<b>')})])"
          ".then(() => navigator.clipboard.read()).then(([item]) => item.getType('text/html')).then(b => b.text())"),
      "<b>");
}

TEST_F(DevicesTest, APositionNeedsThePermissionOfItsOrigin) {
  const std::string where =
      "new Promise(f => navigator.geolocation.getCurrentPosition(p => f(p.coords.latitude), e => f('error ' + "
      "e.code)))";
  LoadSecure(
      "<script>changed = navigator.permissions.query({name: 'geolocation'})"
      ".then(status => new Promise(f => status.onchange = () => f(status.state)))</script>");
  Call("Emulation.setGeolocationOverride", {{"latitude", 52.5}, {"longitude", 13}, {"accuracy", 1}});
  Call("Browser.grantPermissions", {{"permissions", json::array{"geolocation"}}, {"origin", "https://b.test"}});
  EXPECT_EQ(Outcome(where), "error 1");
  Call("Browser.setPermission", {{"permission", json::object{{"name", "geolocation"}}},
                                 {"setting", "granted"},
                                 {"origin", server_.UrlOf("/", "localhost")}});
  EXPECT_EQ(Outcome("changed"), "granted");
  EXPECT_EQ(Outcome(where), "52.5");
  Call("Emulation.clearGeolocationOverride");
  EXPECT_EQ(Outcome(where), "error 2");
  Call("Browser.resetPermissions");
  EXPECT_EQ(Outcome(where), "error 1");
}

TEST_F(DevicesTest, APhoneObeysTheViewportTag) {
  Call("Emulation.setDeviceMetricsOverride",
       {{"width", 490},
        {"height", 800},
        {"deviceScaleFactor", 1},
        {"mobile", true},
        {"screenOrientation", json::object{{"type", "portraitPrimary"}, {"angle", 0}}}});
  Call("Emulation.setTouchEmulationEnabled", {{"enabled", true}});
  Load(Page("<p>"));
  EXPECT_EQ(TextOf(ValueOf("[innerWidth, visualViewport.scale, screen.width, screen.orientation.type, orientation,"
                           "'ontouchstart' in window, matchMedia('(pointer: coarse)').matches].join(' ')")),
            "980 0.5 490 portrait-primary 0 true true");
  Load(Page("<meta name=viewport content='width=device-width, initial-scale=1'>"));
  EXPECT_EQ(TextOf(ValueOf("innerWidth + ' ' + innerHeight")), "490 800");
  EXPECT_EQ(ValueOf("document.body.style.height = '2000px', document.documentElement.clientWidth"), 490);
}

TEST_F(DevicesTest, AWindowSizesThePageThatHasNoSizeOfItsOwn) {
  const json::value window = Call("Browser.getWindowForTarget").at("windowId");
  Call("Emulation.setDeviceMetricsOverride",
       {{"width", 300}, {"height", 300}, {"deviceScaleFactor", 1}, {"mobile", false}});
  Call("Browser.setWindowBounds", {{"windowId", window}, {"bounds", json::object{{"width", 500}}}});
  EXPECT_EQ(ValueOf("innerWidth"), 300);
  Call("Emulation.clearDeviceMetricsOverride");
  EXPECT_EQ(ValueOf("innerWidth"), 500);
}

TEST_F(DevicesTest, AScreenshotCanHaveNoPaper) {
  Load(Page("<body style='margin: 0'><div style='height: 9px; background: #ff000080'></div>"));
  Call("Emulation.setDefaultBackgroundColorOverride",
       {{"color", json::object{{"r", 0}, {"g", 0}, {"b", 0}, {"a", 0}}}});
  const std::string file = ForgivingBase64Decode(TextOf(Call("Page.captureScreenshot").at("data"))).value();
  const std::vector<uint32_t> pixels = DecodePng(file).pixels;
  EXPECT_EQ(pixels.front(), 0x80FF0000U);
  EXPECT_EQ(pixels.back(), 0U);
}

TEST_F(DevicesTest, AGenericFamilyCanBeChosen) {
  Call("Page.setFontFamilies", {{"fontFamilies", json::object{{"serif", "Liberation Mono"}}}});
  Load(Page(R"(<span id=a style='font: 100px serif'>iiiii</span><br>
    <span id=named style='font: 100px Liberation Mono, sans-serif'>iiiii</span>)"));
  if (ValueOf("named.offsetWidth") != 300) GTEST_SKIP() << "Liberation Mono is not installed";
  EXPECT_EQ(ValueOf("a.offsetWidth"), 300);
}

TEST_F(DevicesTest, NodesCanBeCountedAndFoundWithoutScript) {
  Load(Page("<p class=x>text"));
  EXPECT_TRUE(json::serialize(Call("Performance.getMetrics")).contains(R"({"name":"Nodes","value":6})"));
  const json::value root = Call("DOM.getDocument").at("root").at("nodeId");
  const json::value found = Call("DOM.querySelector", {{"nodeId", root}, {"selector", ".x"}}).at("nodeId");
  EXPECT_EQ(TextOf(Call("DOM.getOuterHTML", {{"nodeId", found}}).at("outerHTML")), R"(<p class="x">text</p>)");
}

TEST_F(DevicesTest, AWrongParameterIsNamed) {
  for (const auto& [method, params, field] : std::initializer_list<std::tuple<const char*, const char*, const char*>>{
           {"Input.dispatchTouchEvent", R"({"type":"touchStart","touchPoints":[{"x":1}]})", "touchPoints"},
           {"Input.dispatchDragEvent", R"({"type":"drop","x":1,"y":1,"data":{"items":[1]}})", "data.items"},
           {"Emulation.setGeolocationOverride", R"({"latitude":91})", "latitude"},
           {"Emulation.setDefaultBackgroundColorOverride", R"({"color":{"r":"x"}})", "color"},
           {"Browser.grantPermissions", R"({"permissions":[],"origin":"data:,"})", "origin"}}) {
    const json::object error = Call(method, json::parse(params).as_object());
    EXPECT_EQ(error.at("code"), -32602) << method;
    EXPECT_TRUE(TextOf(error.at("message")).contains(field)) << method;
  }
}

}  // namespace bulkhead::testing
