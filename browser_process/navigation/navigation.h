#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/time.h"
#include "base/weak_ptr.h"
#include "browser_process/navigation/navigation_request.h"
#include "browser_process/process_model/bad_message.h"
#include "browser_process/process_model/process_policy.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class Browser;
class FrameHost;
class PluginInstance;
class RendererHost;

// One attempt to show a URL in a frame, from the request to the load event. Its id also names the document it makes.
//
//   kHeld --> kRequesting --(redirects)--> response: choose a renderer --> kCommitting --> kLoading --> kLoaded
//                  |                           |
//                  +---------------------------+--> failed: an error page commits instead
//                                                   abandoned: the frame keeps the document that it had
class Navigation {
 public:
  enum class State : uint8_t { kHeld, kRequesting, kCommitting, kLoading, kLoaded };

  Navigation(Browser& browser, FrameHost& frame, NavigationRequest request, NavigationCause cause);
  ~Navigation();

  // The frame hears of the outcome later, never from inside this call.
  void Start();
  // For a URL that is not HTTP's. about:blank commits at once.
  void LoadLocally();

  NavigationId Id() const { return id_; }
  FrameHost& Frame() const { return frame_; }
  State GetState() const { return state_; }
  const NavigationRequest& Request() const { return request_; }
  const NavigationCause& Cause() const { return cause_; }
  const Url& GetUrl() const { return url_; }  // After redirects.
  // If it has failed, and its document is an error page: the URL that could not be shown.
  const std::optional<Url>& UnreachableUrl() const { return unreachable_url_; }
  // The tab's observers have had the outcome, and the error page's own load is no news.
  bool HasReportedFailure() const { return unreachable_url_ && http_error_.empty(); }
  // What the Content Security Policies of the documents concerned demand of its redirects.
  proto::RedirectRules RulesForRedirects() const;
  // From the commit on.
  const Principal& GetPrincipal() const { return principal_; }
  // Why the load counts as failed although there is a document: an HTTP error, or a body that broke off.
  std::string Problem() const;
  // Null unless a plugin shows the response.
  PluginInstance* Plugin() const { return plugin_.get(); }
  // Whether the document is not an error, the server's or our own.
  bool HasResource() const { return http_error_.empty() && url_.Scheme() != "chrome-error"; }
  bool IsDownload() const { return is_download_; }
  const std::string& BodyError() const { return body_error_; }

  // From the network service. Each may end this navigation.
  void OnRedirect(const proto::NavigationRedirected& redirect);
  void OnNetworkResponse(const proto::NavigationResponded& response);
  void Fail(const std::string& error);

  // From the renderer.
  Verdict OnMilestone(proto::DocumentEvent::Milestone milestone, const std::string& body_error);

 private:
  // Whether the initiator supplies the document, which then has its origin.
  bool InheritsOrigin() const;
  Principal PrincipalUnder(SandboxFlags header_sandbox) const;
  Placement PlacementOfUrl() const;
  void LoadInternalPage();
  void CauseFault();
  // Tells of each violation the document whose policy it is. Returns false if that has ended this navigation.
  bool CheckPolicies(bool is_redirected);
  void ShowErrorPage(const std::string& error);

  void OnLocalResponse(std::string_view mime_type, std::string_view charset, std::string_view body);
  PluginInstance& MakePlugin(std::string_view mime_type);
  void CommitLocally(proto::CommitNavigation commit, std::string_view body, const Placement& placement);
  // Ends this navigation. Without `body`, the network service has it.
  void SaveResponse(const proto::ResponseHead& head, const HttpHeaders& headers, std::optional<std::string_view> body);
  proto::CommitNavigation PrepareCommit(std::string_view mime_type, std::string_view charset,
                                        const HttpHeaders& headers);

  Browser& browser_;
  FrameHost& frame_;
  const NavigationId id_;
  const NavigationRequest request_;
  const NavigationCause cause_;
  const TimeTicks start_ = Clock::now();
  Url url_;
  std::optional<Url> unreachable_url_;
  Principal principal_;
  State state_ = State::kHeld;
  bool is_download_ = false;
  std::string http_error_;
  std::string body_error_;
  std::unique_ptr<PluginInstance> plugin_;
  WeakPtrFactory<Navigation> weak_factory_{this};
};

}  // namespace bulkhead::browser
