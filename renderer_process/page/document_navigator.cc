#include "renderer_process/page/document_navigator.h"

#include <algorithm>

#include "base/ascii.h"
#include "ipc/payload.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/page/javascript_url.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/messaging/portable_message.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

std::string NameForBrowser(const DomString& name) {
  return EqualsIgnoringAsciiCase(name, "_blank") ? "" : name.ToUtf8().substr(0, proto::MAX_FRAME_NAME_SIZE);
}

void WriteFeatures(const web::WindowFeatures& features, proto::WindowFeatures& out) {
  out.set_hides_bars(features.hides_bars);
  out.set_left(features.left);
  out.set_top(features.top);
  out.set_width(features.width);
  out.set_height(features.height);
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
  if (!params.frame) return void(OpenWindow(std::move(params), /*navigates=*/true, {}));
  if (Frame* target = document_.GetFrame().Tree().Find(params.frame->Id())) NavigateFrame(*target, std::move(params));
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
Frame* DocumentNavigator::ChooseFrame(const DomString& name) const {
  Frame& own = document_.GetFrame();
  if (name.empty() || EqualsIgnoringAsciiCase(name, "_self")) return &own;
  if (EqualsIgnoringAsciiCase(name, "_parent")) return own.Tree().Find(own.Context().ParentForScript()->Id());
  if (EqualsIgnoringAsciiCase(name, "_top")) return own.Tree().Find(own.Context().Top().Id());
  if (EqualsIgnoringAsciiCase(name, "_blank")) return nullptr;
  return own.Tree().FindNamed(own, name);
}

web::BrowsingContext* DocumentNavigator::OpenWindow(dom::NavigationParams params, bool navigates,
                                                    const web::WindowFeatures& features) {
  Frame* target = ChooseFrame(params.target_name);
  // A frame that a keyword names is no secret.
  const bool no_opener = params.no_opener && !(target && (params.target_name.empty() || params.target_name[0] == '_'));
  const bool is_new = !target;
  if (is_new && document_.GetFrame().Tree().IsUnloading()) return nullptr;
  if (is_new && document_.Sandbox() & kSandboxPopups) {
    document_.Reporter().ConsoleMessage("No window was opened: the frame is sandboxed without allow-popups.");
    return nullptr;
  }
  if (is_new) document_.Window().GetUserActivation().Consume();
  if (is_new && no_opener) return AskBrowserToNavigate(nullptr, std::move(params)), nullptr;
  if (is_new) {
    navigates = navigates && params.url != Url();
    params.is_first_of_frame = params.url.IsAboutBlank();
    proto::CreateFrame request = RequestForFrame(
        params.target_name, navigates && !params.url.IsAboutBlank() && params.url.Scheme() != "javascript");
    request.set_is_popup(true);
    WriteFeatures(features, *request.mutable_features());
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
  if (shown && shown->Document().IsUnloading()) return;
  if (params.is_form_submission && shown == &document_) params.history = dom::HistoryHandling::kReplaceIfLoading;
  // Whether a remote document has loaded is for the browser to say.
  if (shown && params.history == dom::HistoryHandling::kReplaceIfLoading)
    params.history =
        shown->Window().IsCompletelyLoaded() ? dom::HistoryHandling::kPush : dom::HistoryHandling::kReplace;

  const bool has_access = shown && shown->Window().Security().IsSameOriginDomain(document_.Window().Security());
  const bool stays_in_document =
      has_access && !params.body && !params.download_name && url.Href().size() <= Url::kMaxLength;
  if (url.Scheme() == "javascript") {
    if (has_access) NavigateToJavaScriptUrl(*shown, params);
  } else if (params.is_first_of_frame && url.IsAboutBlank()) {
    if (shown && url.Href().size() <= Url::kMaxLength) shown->Entries().TakeUrl(url);
  } else if (stays_in_document && url.Fragment() &&
             url.HrefWithoutFragment() == shown->Document().GetUrl().HrefWithoutFragment()) {
    shown->Entries().NavigateToFragment(url, params.history);
  } else if (!IsShownAround(target, url)) {
    // A listener may remove either frame.
    const uint32_t id = target.Id();
    FrameTree& tree = target.Tree();
    if (!params.download_name && !tree.AskToUnload(id)) return;
    if (!document_.IsDetached() && tree.Find(id)) AskBrowserToNavigate(&target, std::move(params));
  }
}

void DocumentNavigator::ShowScriptResult(std::string markup) {
  if (ActiveDocument* parent = document_.GetFrame().ParentDocument()) parent->Children().WillLoadAgain(document_);
  document_.Dialogs().SkipBeforeUnload();
  AskBrowserToNavigate(&document_.GetFrame(),
                       {.url = document_.Document().GetUrl(),
                        .history = dom::HistoryHandling::kReplace,
                        .body = dom::NavigationParams::Body{"text/html;charset=utf-8", std::move(markup)}},
                       /*is_script_result=*/true);
}

void DocumentNavigator::DidAbandonNavigation() {
  pending_navigation_.reset();
  is_navigating_ = false;
  document_.Dialogs().WillStay();
}

void DocumentNavigator::AskBrowserToNavigate(Frame* target, dom::NavigationParams params, bool is_script_result) {
  if (params.url.Href().size() > Url::kMaxLength) {
    return document_.Reporter().ConsoleMessage("A navigation was refused, because its URL is longer than 2 MiB.");
  }
  // Only this renderer knows what an object URL stands for, and it may be revoked at once.
  if (params.url.Scheme() == "blob" && !is_script_result) {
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
  begin.set_replaces_if_loading(params.history == dom::HistoryHandling::kReplaceIfLoading);
  begin.set_is_script_result(is_script_result);
  target ? begin.set_frame_id(target->Id()) : begin.set_new_tab_name(NameForBrowser(params.target_name));
  if (target == &document_.GetFrame()) pending_navigation_.emplace();
  if (ActiveDocument* shown = target ? target->Document() : nullptr; shown && !params.download_name) {
    shown->Navigator().is_navigating_ = true;
    ++shown->Navigator().replacements_;
    shown->ForWindow().ReportScroll();
  }
  if (target && target->ParentDocument() == &document_)
    begin.set_owner_sequence(document_.Children().WillNavigate(target->Context(), params.url));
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

void DocumentNavigator::UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling) {
  document_.Entries().UpdateUrlAndHistory(url, std::move(state), handling);
}

void DocumentNavigator::SetScrollManual(bool is_manual) {
  proto::DocumentEvent event;
  event.set_is_scroll_manual(is_manual);
  document_.Reporter().Send(std::move(event));
}

void DocumentNavigator::TraverseHistory(int32_t delta) {
  if (document_.Document().IsUnloading()) return;
  document_.ForWindow().ReportScroll();
  pending_navigation_.emplace();
  proto::DocumentEvent event;
  event.set_traverse_history(delta);
  document_.Reporter().Send(std::move(event));
}

void DocumentNavigator::CancelNavigation() {
  is_navigating_ = false;
  proto::DocumentEvent event;
  event.set_stop(true);
  document_.Reporter().Send(std::move(event));
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-window-stop
void DocumentNavigator::StopLoading() {
  if (document_.Document().IsUnloading()) return;
  CancelNavigation();
  document_.StopByScript();
}

void DocumentNavigator::CloseWindow(web::BrowsingContext& frame) {
  proto::DocumentEvent event;
  event.set_close_window(frame.Id());
  document_.Reporter().Send(std::move(event));
}

bool DocumentNavigator::IsHidden() const { return document_.ForWindow().Attention() == proto::HIDDEN; }
bool DocumentNavigator::HasFocus() const {
  const dom::Element* owner = document_.GetFrame().Context().Owner();
  return document_.ForWindow().Attention() == proto::FOCUSED &&
         (!owner || owner->NodeDocument().FocusedElement() == owner || document_.Document().FocusedElement());
}

void DocumentNavigator::Rename(const DomString& name) {
  web::BrowsingContext& frame = document_.GetFrame().Context();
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
