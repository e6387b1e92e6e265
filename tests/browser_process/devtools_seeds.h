#pragma once

#include <string>
#include <vector>

namespace bulkhead::browser {

// Each line is a method and its parameters. "$frame" and the like stand for the last id of that kind that was seen.
inline const std::vector<std::string> kDevToolsSeeds = {
    R"(["Page.enable",{}]
       ["Page.setLifecycleEventsEnabled",{"enabled":true}]
       ["Page.addScriptToEvaluateOnNewDocument",{"source":"1","worldName":"w","runImmediately":true}]
       ["Page.navigate",{"url":"http://a.test/","frameId":"$frameId","referrer":"http://b.test/"}]
       ["Page.createIsolatedWorld",{"frameId":"$frameId","worldName":"w"}]
       ["Page.removeScriptToEvaluateOnNewDocument",{"identifier":"$identifier"}]
       ["Page.navigateToHistoryEntry",{"entryId":1}]
       ["Page.reload",{}]
       ["Page.stopLoading",{}])",
    R"(["Runtime.enable",{}]
       ["Runtime.addBinding",{"name":"b","executionContextName":"w"}]
       ["Runtime.evaluate",{"expression":"[document, new Map, 1n]","objectGroup":"g","generatePreview":true}]
       ["Runtime.getProperties",{"objectId":"$objectId","ownProperties":true}]
       ["Runtime.callFunctionOn",{"objectId":"$objectId","functionDeclaration":"async x => x","awaitPromise":true,"returnByValue":true,"arguments":[{"value":{"a":1}},{"unserializableValue":"-0"}]}]
       ["Runtime.awaitPromise",{"promiseObjectId":"$objectId"}]
       ["Runtime.releaseObjectGroup",{"objectGroup":"g"}]
       ["Runtime.terminateExecution",{}])",
    R"(["Page.setDocumentContent",{"frameId":"$frameId","html":"<input type=file><iframe></iframe>"}]
       ["DOM.getDocument",{"depth":2,"pierce":true}]
       ["DOM.querySelector",{"nodeId":"$nodeId","selector":"input"}]
       ["DOM.resolveNode",{"nodeId":"$nodeId"}]
       ["DOM.describeNode",{"objectId":"$objectId","depth":1}]
       ["DOM.scrollIntoViewIfNeeded",{"nodeId":"$nodeId","rect":{"x":0,"y":0,"width":1,"height":1}}]
       ["DOM.getBoxModel",{"nodeId":"$nodeId"}]
       ["DOM.setFileInputFiles",{"nodeId":"$nodeId","files":["none"]}]
       ["DOM.getFrameOwner",{"frameId":"$frameId"}]
       ["Accessibility.queryAXTree",{"objectId":"$objectId","role":"button","accessibleName":"a"}]
       ["Accessibility.getFullAXTree",{"depth":2}])",
    R"(["Page.setDocumentContent",{"frameId":"$frameId","html":"<body style=margin:0><textarea>a b</textarea>"}]
       ["Input.dispatchMouseEvent",{"type":"mousePressed","x":5,"y":5,"button":"left","buttons":1,"clickCount":2}]
       ["Input.dispatchMouseEvent",{"type":"mouseWheel","x":5,"y":5,"deltaX":0,"deltaY":9,"modifiers":8}]
       ["Input.dispatchKeyEvent",{"type":"keyDown","key":"a","text":"a","windowsVirtualKeyCode":65,"commands":["selectAll"]}]
       ["Input.imeSetComposition",{"text":"ab","selectionStart":1,"selectionEnd":2}]
       ["Input.insertText",{"text":"c"}]
       ["Input.dispatchTouchEvent",{"type":"touchStart","touchPoints":[{"x":5,"y":5,"id":1,"radiusX":1}]}]
       ["Input.dispatchDragEvent",{"type":"drop","x":5,"y":5,"data":{"items":[{"mimeType":"text/plain","data":"a"}],"dragOperationsMask":1}}])",
    R"(["Emulation.setDeviceMetricsOverride",{"width":50,"height":50,"deviceScaleFactor":1.5,"mobile":true,"screenWidth":9,"screenHeight":9,"screenOrientation":{"type":"portraitPrimary","angle":0}}]
       ["Emulation.setEmulatedMedia",{"media":"print","features":[{"name":"prefers-color-scheme","value":"dark"}]}]
       ["Emulation.setUserAgentOverride",{"userAgent":"a","acceptLanguage":"de,en","platform":"b"}]
       ["Emulation.setLocaleOverride",{"locale":"de_DE"}]
       ["Emulation.setTimezoneOverride",{"timezoneId":"Asia/Tokyo"}]
       ["Emulation.setGeolocationOverride",{"latitude":1,"longitude":2,"accuracy":3}]
       ["Emulation.setDefaultBackgroundColorOverride",{"color":{"r":1,"g":2,"b":3,"a":0.5}}]
       ["Page.captureScreenshot",{"format":"jpeg","quality":5,"clip":{"x":1,"y":1,"width":9,"height":9,"scale":1}}]
       ["Page.printToPDF",{"paperWidth":2,"scale":1,"marginTop":0.1,"pageRanges":"1-2","transferMode":"ReturnAsStream"}]
       ["IO.read",{"handle":"$stream","offset":1,"size":9}])",
    R"(["Network.enable",{}]
       ["Network.setExtraHTTPHeaders",{"headers":{"a":"b"}}]
       ["Network.setCookies",{"cookies":[{"name":"a","value":"b","url":"http://a.test/","expires":4e9,"sameSite":"Lax"}]}]
       ["Network.emulateNetworkConditions",{"offline":false,"latency":1,"downloadThroughput":-1,"uploadThroughput":-1}]
       ["Fetch.enable",{"patterns":[{"urlPattern":"*b.test*","requestStage":"Request"}],"handleAuthRequests":true}]
       ["Page.navigate",{"url":"http://b.test/"}]
       ["Fetch.continueRequest",{"requestId":"$requestId","url":"http://a.test/","method":"POST","postData":"YQ==","interceptResponse":true}]
       ["Fetch.fulfillRequest",{"requestId":"$requestId","responseCode":200,"responseHeaders":[{"name":"Content-Type","value":"text/html"}],"body":"YQ=="}]
       ["Network.getResponseBody",{"requestId":"$requestId"}]
       ["Network.deleteCookies",{"name":"a","domain":"a.test"}])",
    R"(["Target.setAutoAttach",{"autoAttach":true,"waitForDebuggerOnStart":true,"flatten":true,"filter":[{"type":"tab","exclude":true},{}]}]
       ["Target.createTarget",{"url":"about:blank","browserContextId":"$browserContextId"}]
       ["Target.attachToTarget",{"targetId":"$targetId","flatten":true}]
       ["Browser.getWindowForTarget",{"targetId":"$targetId"}]
       ["Browser.setWindowBounds",{"windowId":"$windowId","bounds":{"width":20,"height":20}}]
       ["Browser.setPermission",{"permission":{"name":"geolocation"},"setting":"granted","origin":"http://a.test","browserContextId":"$browserContextId"}]
       ["Storage.overrideQuotaForOrigin",{"origin":"http://a.test","quotaSize":1}]
       ["Target.detachFromTarget",{"sessionId":"$sessionId"}]
       ["Target.closeTarget",{"targetId":"$targetId"}])",
};

}  // namespace bulkhead::browser
