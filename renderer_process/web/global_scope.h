#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/time.h"
#include "base/url/origin.h"
#include "base/url/url.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/console.h"
#include "renderer_process/web/global_client.h"
#include "renderer_process/web/script_realm.h"
#include "renderer_process/web/timers.h"

namespace bulkhead::web {

class Crypto;
class Performance;
class Scheduler;

// What a window shares with a worker. https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope
class GlobalScope : public dom::EventTarget {
 public:
  void Trace(Visitor* visitor) const override;

  virtual bool IsWindow() const { return false; }

  // Null once detached.
  GlobalClient* Client() const { return client_; }
  bool IsDetached() const { return client_ == nullptr; }
  // Cancels the timers and tasks, and forgets the client. No script runs here afterwards.
  virtual void Detach();

  // For an object that another thread or process can reach, which the collector cannot know. It lives until LetGo(),
  // or until Detach(), which calls `stop`.
  void KeepAlive(GcObject& object, Task stop) { kept_[&object] = {&object, std::move(stop)}; }
  void LetGo(GcObject& object) { kept_.erase(&object); }

  scheduler::TaskGroup& Tasks() { return tasks_; }
  Timers& GetTimers() { return timers_; }
  Console& GetConsole() { return console_; }
  Performance& GetPerformance();
  Performance* PerformanceIfMade() const { return performance_.Get(); }
  Crypto& GetCrypto();
  Scheduler& GetScheduler();
  // One for each world that has touched it.
  std::vector<Member<ScriptRealm>>& Realms() { return realms_; }

  virtual const Url& GetUrl() const = 0;
  virtual const Url& BaseUrl() const = 0;
  std::optional<Url> ParseUrl(std::string_view text) const { return Url::Parse(text, &BaseUrl()); }
  // The same, but a document's own encoding applies to the query.
  virtual std::optional<Url> EncodingParseUrl(DomStringView text) const = 0;
  virtual Origin GetOrigin() const { return Origin::Of(GetUrl()); }
  std::string SerializedOrigin() const { return GetOrigin().Serialize(); }
  virtual bool IsSecureContext() const;

  // Milliseconds since this global was made. https://w3c.github.io/hr-time/#dfn-relative-high-resolution-time
  double RelativeTime(TimeTicks time) const;
  // When that was, in milliseconds since 1970.
  double TimeOrigin() const { return unix_time_origin_; }
  // A window counts from the start of its navigation instead.
  void RestartTimeline(TimeTicks origin);

  // Returns false if a listener has handled the error. The page learns nothing of a muted one, whose `exception` is
  // null. https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
  bool FireError(const UncaughtError& error, ScriptValue& exception);

  // The event whose listener is running, for `window.event`.
  dom::Event* CurrentEvent() const { return current_event_; }
  void SetCurrentEvent(dom::Event* event) { current_event_ = event; }

 protected:
  explicit GlobalScope(GlobalClient& client);
  void SetClient(GlobalClient& client) { client_ = &client; }

 private:
  struct Kept {
    Member<GcObject> object;
    Task stop;
  };

  GlobalClient* client_;
  TimeTicks time_origin_;
  double unix_time_origin_;
  scheduler::TaskGroup tasks_;
  Timers timers_;
  Console console_;
  Member<Performance> performance_;
  Member<Crypto> crypto_;
  Member<Scheduler> scheduler_;
  std::vector<Member<ScriptRealm>> realms_;
  std::unordered_map<const GcObject*, Kept> kept_;
  dom::Event* current_event_ = nullptr;  // It is on the stack too.
  bool reporting_error_ = false;
};

}  // namespace bulkhead::web
