#include "renderer_process/page/document_navigator.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/url/percent_encoding.h"
#include "ipc/payload.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/web/frames/history.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/messaging/portable_message.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

// The browser's SessionHistory keeps as many.
constexpr uint32_t kMaxHistoryLength = 50;

std::string NameForBrowser(const DomString& name) {
  return EqualsIgnoringAsciiCase(name, "_blank") ? "" : name.ToUtf8().substr(0, proto::MAX_FRAME_NAME_SIZE);
}

// So that a page which frames itself comes to an end.
bool IsShownAround(const Frame& frame, const Url& url) {
  for (const web::BrowsingContext* above = frame.Context().Parent(); above; above = above->Parent()) {
    const dom::Document* document = above->LocalDocument();
    if (document && url.Scheme() != "about" && document->GetUrl().HrefWithoutFragment() == url.HrefWithoutFragment() &&
        above != frame.Context().Parent()) {
      return true;
    }
  }
  return false;
}

}  // namespace

void DocumentNavigator::Navigate(dom::NavigationParams params) {
  const loader::SecurityPolicies& policies = document_.Fetches().Policies();
  // A link to another host is left as it is. The browser upgrades the frames inside this one.
  if (UpgradesInsecureRequests(policies.All()) &&
      (params.is_form_submission || params.url.Host() == document_.PrincipalUrl().Host())) {
    UpgradeIfInsecure(params.url);
  }
  if (params.is_form_submission && !policies.AllowsUrl("form-action", params.url)) return;
  if (!params.frame) return void(OpenWindow(std::move(params), /*navigates=*/true));
  if (Frame* target = document_.GetFrame().Tree().Find(params.frame->Id())) NavigateFrame(*target, std::move(params));
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
Frame* DocumentNavigator::ChooseFrame(const DomString& name, bool no_opener) const {
  Frame& own = document_.GetFrame();
  if (name.empty() || EqualsIgnoringAsciiCase(name, "_self")) return &own;
  if (EqualsIgnoringAsciiCase(name, "_parent")) return own.Tree().Find(own.Context().ParentForScript()->Id());
  if (EqualsIgnoringAsciiCase(name, "_top")) return own.Tree().Find(own.Context().Top().Id());
  if (EqualsIgnoringAsciiCase(name, "_blank")) return nullptr;
  Frame* named = own.Tree().FindNamed(own, name);
  // Without an opener, another tab may not be found again.
  return named && no_opener && &named->Context().Top() != &own.Context().Top() ? nullptr : named;
}

web::BrowsingContext* DocumentNavigator::OpenWindow(dom::NavigationParams params, bool navigates) {
  const bool no_opener = params.no_opener;
  Frame* target = ChooseFrame(params.target_name, no_opener);
  const bool is_new = !target;
  if (is_new && document_.Sandbox() & kSandboxPopups) {
    document_.Reporter().ConsoleMessage("No window was opened: the frame is sandboxed without allow-popups.");
    return nullptr;
  }
  if (is_new && no_opener) return AskBrowserToNavigate(nullptr, std::move(params)), nullptr;
  if (is_new) {
    navigates = navigates && params.url != Url();
    proto::CreateFrame request = RequestForFrame(params.target_name, navigates && params.url.Scheme() != "javascript");
    request.set_is_popup(true);
    target = document_.GetFrame().Tree().Create(request, nullptr);
    if (!target) return document_.Reporter().ConsoleMessage("No window was opened: pages may have 100 open."), nullptr;
  }
  web::BrowsingContext& opened = target->Context();
  if (navigates) NavigateFrame(*target, std::move(params));
  return no_opener ? nullptr : &opened;
}

void DocumentNavigator::NavigateFrame(Frame& target, dom::NavigationParams params) {
  const Url& url = params.url;
  ActiveDocument* shown = target.Document();
  const bool is_same_origin = shown && shown->Window().GetOrigin().IsSameOrigin(document_.Window().GetOrigin());
  if (url.Scheme() == "javascript") {
    if (is_same_origin) shown->RunScriptSoon(PercentDecode(std::string_view(url.Href()).substr(url.Protocol().size())));
  } else if (is_same_origin && !params.body && !params.download_name && url.Fragment() &&
             url.Href().size() <= Url::kMaxLength &&
             url.HrefWithoutFragment() == shown->Document().GetUrl().HrefWithoutFragment()) {
    shown->Navigator().NavigateToFragment(url, params.history);
  } else if (!IsShownAround(target, url)) {
    // A listener may remove either frame.
    const uint32_t id = target.Id();
    FrameTree& tree = target.Tree();
    if (shown && !params.download_name && !shown->Dialogs().AskToUnload()) return;
    if (!document_.IsDetached() && tree.Find(id)) AskBrowserToNavigate(&target, std::move(params));
  }
}

void DocumentNavigator::AskBrowserToNavigate(Frame* target, dom::NavigationParams params) {
  if (params.url.Href().size() > Url::kMaxLength) {
    return document_.Reporter().ConsoleMessage("A navigation was refused, because its URL is longer than 2 MiB.");
  }
  // Only this renderer knows what an object URL stands for, and it may be revoked at once.
  if (params.url.Scheme() == "blob") {
    loader::FetchResult blob = document_.Fetches().FetchSync({.url = params.url, .is_exempt_from_policies = true});
    if (blob && Origin::Of(params.url).Serialize() == document_.Window().SerializedOrigin()) {
      params.body = {blob->headers.Get("Content-Type").value_or(""), std::move(blob->body)};
    }
  }
  proto::DocumentEvent event;
  proto::BeginNavigation& begin = *event.mutable_begin_navigation();
  *begin.mutable_initiator() = AsInitiator(params.referrer_policy, params.url);
  begin.set_url(params.url.Href());
  begin.set_is_form_submission(params.is_form_submission);
  if (params.download_name) begin.set_download_name(params.download_name->ToUtf8().substr(0, 1024));
  begin.set_replaces(params.history == dom::HistoryHandling::kReplace);
  target ? begin.set_frame_id(target->Id()) : begin.set_new_tab_name(NameForBrowser(params.target_name));
  if (target == &document_.GetFrame()) pending_navigation_.emplace();
  if (target && target->Context().Parent() == &document_.GetFrame().Context()) {
    begin.set_owner_sequence(document_.Children().WillNavigate(target->Context(), params.url));
  }
  ipc::Descriptors descriptors;
  if (params.body) {
    begin.set_content_type(Trim(params.body->content_type, kHttpWhitespace));
    descriptors = ipc::WritePayload(params.body->bytes, *begin.mutable_body());
  }
  document_.Reporter().Send(std::move(event), std::move(descriptors));
}

proto::Initiator DocumentNavigator::AsInitiator(std::optional<ReferrerPolicy> policy, const Url& url) const {
  proto::Initiator initiator;
  initiator.set_referrer_policy(std::to_underlying(policy.value_or(document_.Fetches().GetReferrerPolicy())));
  const std::string& base_url = document_.Document().BaseUrl().Href();
  if (url.Scheme() == "about" && base_url.size() <= Url::kMaxLength) initiator.set_base_url(base_url);
  return initiator;
}

proto::CreateFrame DocumentNavigator::RequestForFrame(const DomString& name, bool will_navigate) const {
  proto::CreateFrame request;
  request.set_document_id(document_.Reporter().DocumentId());
  *request.mutable_creator() = AsInitiator(std::nullopt, Url());
  request.set_name(NameForBrowser(name));
  request.set_will_navigate(will_navigate);
  return request;
}

void DocumentNavigator::NavigateToFragment(const Url& url, dom::HistoryHandling handling) {
  const Url old_url = document_.Document().GetUrl();
  UpdateUrlAndHistory(url, "", url == old_url ? dom::HistoryHandling::kReplace : handling);
  DidNavigateWithinDocument(old_url);
}

void DocumentNavigator::Traverse(const proto::FrameCommand::SameDocumentNavigation& entry) {
  const Url old_url = document_.Document().GetUrl();
  SetUrlAndState(Url::Parse(entry.url()).value(), entry.state());
  DidNavigateWithinDocument(old_url);
  if (entry.has_scroll()) document_.ForWindow().RestoreScroll(entry.scroll());
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
void DocumentNavigator::DidNavigateWithinDocument(const Url& old_url) {
  const Url url = document_.Document().GetUrl();
  if (old_url.Fragment() != url.Fragment()) document_.Window().FireHashChangeSoon(old_url, url);
  document_.Window().FirePopState();
  if (!document_.IsDetached()) ScrollToFragment();
}

void DocumentNavigator::UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling) {
  const bool replaces = handling == dom::HistoryHandling::kReplace;
  proto::DocumentEvent event;
  event.mutable_history_updated()->set_url(url.Href());
  event.mutable_history_updated()->set_replaces(replaces);
  event.mutable_history_updated()->set_state(state);
  document_.Reporter().Send(std::move(event));
  SetUrlAndState(url, std::move(state));
  if (replaces) return;
  // Script expects the new length at once, so this does as the browser is about to.
  web::HistoryPosition& position = document_.GetFrame().Context().Top().history;
  position.length = std::min(position.index + 2, kMaxHistoryLength);
  position.index = position.length - 1;
}

void DocumentNavigator::SetUrlAndState(const Url& url, std::string state) {
  document_.Document().SetUrl(url);
  if (url.IsHttp()) document_.Fetches().SetReferrer(url);
  document_.Window().GetHistory().SetSerializedState(std::move(state));
}

void DocumentNavigator::ScrollToFragment() {
  html::HtmlDocument& document = document_.Document();
  if (!document.GetUrl().Fragment() && !document.TargetElement()) return;
  if (dom::Element* target = document.UpdateTargetElement()) layout::ScrollIntoView(*target, {});
}

void DocumentNavigator::TraverseHistory(int32_t delta) {
  pending_navigation_.emplace();
  proto::DocumentEvent event;
  event.set_traverse_history(delta);
  document_.Reporter().Send(std::move(event));
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-window-stop
void DocumentNavigator::StopLoading() {
  proto::DocumentEvent event;
  event.set_stop(true);
  document_.Reporter().Send(std::move(event));
  document_.StopByScript();
}

void DocumentNavigator::CloseWindow(web::BrowsingContext& frame) {
  proto::DocumentEvent event;
  event.set_close_window(frame.Id());
  document_.Reporter().Send(std::move(event));
}

bool DocumentNavigator::IsHidden() const { return document_.ForWindow().Attention() == proto::HIDDEN; }
bool DocumentNavigator::HasFocus() const { return document_.ForWindow().Attention() == proto::FOCUSED; }

void DocumentNavigator::Rename(const DomString& name) { RenameFrame(document_.GetFrame().Context(), name); }

void DocumentNavigator::RenameFrame(web::BrowsingContext& frame, const DomString& name) {
  frame.SetName(name);
  proto::DocumentEvent event;
  event.mutable_facts_changed()->set_id(frame.Id());
  event.mutable_facts_changed()->set_name(name.ToUtf8().substr(0, proto::MAX_FRAME_NAME_SIZE));
  document_.Reporter().Send(std::move(event));
}

void DocumentNavigator::DisownOpener() {
  document_.GetFrame().Context().SetOpener(nullptr);
  proto::DocumentEvent event;
  event.mutable_facts_changed()->set_id(document_.GetFrame().Id());
  event.mutable_facts_changed()->set_opener_id(0);
  document_.Reporter().Send(std::move(event));
}

void DocumentNavigator::PostToRemote(web::BrowsingContext& frame, const std::optional<Origin>& origin,
                                     web::SerializedValue& value) {
  web::PortableMessage portable = web::ToPortableMessage(value, document_.Window());
  proto::RendererToBrowser message;
  proto::WindowMessage& posted = *message.mutable_window_message();
  posted.set_source_frame_id(document_.GetFrame().Id());
  posted.set_source_origin(document_.Window().SerializedOrigin());
  posted.set_target_frame_id(frame.Id());
  if (origin) posted.set_target_origin(origin->Key());
  for (UniqueFd& region : ipc::WritePayload(portable.bytes, *posted.mutable_data())) {
    portable.descriptors.push_back(std::move(region));
  }
  document_.Services().Browser().Send(message, std::move(portable.descriptors));
}

// The task that has brought it is its own, so it keeps its place among all that the sender has done.
void DocumentNavigator::ReceiveMessage(const proto::WindowMessage& message, ipc::Descriptors descriptors) {
  std::string bytes = ipc::ReadPayload(message.data(), descriptors).value_or("");
  if (message.data().in_shared_memory() && !descriptors.empty()) descriptors.pop_back();
  web::Window& window = document_.Window();
  web::SerializedValue& value = web::FromPortableMessage({std::move(bytes), std::move(descriptors)}, window);
  const Frame* source = document_.GetFrame().Tree().Find(message.source_frame_id());
  window.FireEvent(*Make<web::MessageEvent>(value, message.source_origin(), source ? &source->Context() : nullptr));
}

}  // namespace bulkhead::page
