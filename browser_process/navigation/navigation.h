#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/ids.h"
#include "base/url/url.h"
#include "base/weak_ptr.h"
#include "browser_process/process_model/bad_message.h"
#include "browser_process/process_model/process_policy.h"
#include "proto/browser_network.pb.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class Browser;
class FrameHost;

struct NavigationRequest {
  Url url = {};
  std::optional<Url> initiator = {};  // The document that asked. Absent when the user did.
  bool is_program = false;            // The URL is a script, to be run in a blank page.
};

// One attempt to show a URL in a frame, from the request to the load event. Its id also names the document it makes.
//
//   kRequesting --(redirects)--> response: choose a renderer --> kCommitting --> kLoading --> kLoaded
//        |                           |
//        +---------------------------+--> failed or abandoned: the frame keeps the document that it had
class Navigation {
 public:
  enum class State : uint8_t { kRequesting, kCommitting, kLoading, kLoaded };

  Navigation(Browser& browser, FrameHost& frame, NavigationRequest request);
  ~Navigation();

  // The frame hears of the outcome later, never from inside this call.
  void Start();
  // For a URL that is not HTTP's. about:blank commits at once.
  void LoadLocally();

  NavigationId Id() const { return id_; }
  State GetState() const { return state_; }
  const NavigationRequest& Request() const { return request_; }
  const Url& GetUrl() const { return url_; }  // After redirects.
  // Why the load counts as failed although there is a document: an HTTP error, or a body that broke off.
  std::string Problem() const { return body_error_.empty() ? http_error_ : body_error_; }
  const std::string& BodyError() const { return body_error_; }

  // From the network service. Each may end this navigation.
  void OnRedirect(const proto::NavigationRedirected& redirect);
  void OnNetworkResponse(const proto::NavigationResponded& response);
  void Fail(const std::string& error);

  // From the renderer.
  Verdict OnMilestone(proto::DocumentEvent::Milestone milestone, const std::string& body_error);

 private:
  Placement PlacementOfUrl() const;
  void CauseFault();

  void OnLocalResponse(std::string_view mime_type, std::string_view charset, std::string_view body);
  // Absent, with the navigation ended, if the response is of a type that cannot be shown.
  std::optional<proto::CommitNavigation> PrepareCommit(std::string_view mime_type, std::string_view charset);

  Browser& browser_;
  FrameHost& frame_;
  const NavigationId id_;
  const NavigationRequest request_;
  Url url_;
  State state_ = State::kRequesting;
  std::string http_error_;
  std::string body_error_;
  WeakPtrFactory<Navigation> weak_factory_{this};
};

}  // namespace bulkhead::browser
