#pragma once

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

// A script that InPage() runs has a few helpers. /run runs the script in its fragment, and /echo posts back what it
// gets.
class FramesTest : public BrowserTest {
 protected:
  FramesTest() {
    Page("<script>eval(decodeURIComponent(location.hash.slice(1)))</script>", "/run");
    Page("<script>onmessage = e => e.source.postMessage(e.data, '*', e.ports)</script>", "/echo");
    Page("<p>plain", "/plain");
  }

  std::string InPage(const std::string& body) {
    // The browser's own warnings share the console, so the result is marked.
    const std::string url = Page("<script>const other = '" + server_.UrlOf("", "b.test") + R"('; (async () => {
      await new Promise(resolve => addEventListener('load', () => setTimeout(resolve), {once: true}));
      const next = (target = window, type = 'message') => new Promise(r => target.addEventListener(type, r, {once: true}));
      const add = properties => document.body.appendChild(Object.assign(document.createElement('iframe'), properties));
      const frame = properties => next(add(properties), 'load').then(event => event.target);
      const run = (origin, script) => `${origin}/run#${encodeURIComponent(script)}`;
      const ask = async (properties) => { const reply = next(); add(properties); return (await reply).data; };
      const thrown = action => { try { action(); return 'nothing'; } catch (error) { return error.name; } };
    )" + body + "\n})().catch(e => 'threw ' + e).then(r => console.log('=' + r))</script>");
    Subprocess browser(Command({url}));
    for (std::string line; (line = browser.ReadLine()) != "(end)";) {
      if (line.starts_with('=')) return line.substr(1);
    }
    return "(end)";
  }
};

}  // namespace bulkhead::testing
