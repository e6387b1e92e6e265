#pragma once

#include <memory>
#include <string_view>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/web/script_realm.h"
#include "renderer_process/web/streaming/event_stream_parser.h"

namespace bulkhead::web {

struct EventSourceInit {
  bool with_credentials = false;
};

// https://html.spec.whatwg.org/multipage/server-sent-events.html#the-eventsource-interface
class EventSource final : public dom::EventTarget {
 public:
  enum State : uint16_t { kConnecting, kOpen, kClosed };

  static DomResult<EventSource*> Create(ScriptRealm& realm, const DomString& url, std::optional<EventSourceInit> init);
  EventSource(ScriptRealm& realm, Url url, bool with_credentials);

  std::string_view InterfaceName() const override { return "EventSource"; }
  void Trace(Visitor* visitor) const override;

  std::string Href() const { return url_.Href(); }
  bool WithCredentials() const { return with_credentials_; }
  uint16_t ReadyState() const { return state_; }
  void Close();

 private:
  void Connect();
  void OnResponse(const loader::Response& response);
  void OnData(std::string_view bytes);
  void OnDone(const loader::FetchResult& result);
  void FailForGood();

  Member<ScriptRealm> realm_;
  Url url_;
  bool with_credentials_;
  State state_ = kConnecting;
  uint32_t retry_ms_ = 3000;
  std::string origin_;
  EventStreamParser parser_;
  std::unique_ptr<loader::FetchHandle> fetch_;
};

}  // namespace bulkhead::web
