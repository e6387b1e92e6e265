#include "renderer_process/page/window_support.h"

#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/pointer_state.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/image/image.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/web/frames/history.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

std::optional<Url> UrlInHref(const dom::Element& element) {
  const DomString* href = element.FindAttribute("href"_name);
  return href ? element.NodeDocument().ParseUrl(*href) : std::nullopt;
}

// Empty if the file is no picture that fits.
std::string DecodeIcon(std::string file) {
  const auto image = image::Image::Create(std::move(file));
  if (!image || (*image)->IsVector()) return "";
  const float shrink = float{proto::PageIcon::MAX_SIDE} / 2 / std::max((*image)->Width(), (*image)->Height());
  const image::Bitmap& bitmap = (*image)->BitmapFor({(*image)->Width() * shrink, (*image)->Height() * shrink});
  if (std::max(bitmap.size.width, bitmap.size.height) > proto::PageIcon::MAX_SIDE) return "";
  proto::PageIcon icon;
  icon.set_width(bitmap.size.width);
  icon.set_height(bitmap.size.height);
  icon.set_pixels(reinterpret_cast<const char*>(bitmap.pixels.data()), bitmap.pixels.size() * sizeof(uint32_t));
  return icon.SerializeAsString();
}

}  // namespace

void WindowSupport::Start(const proto::CommitNavigation& commit, bindings::Realm& realm) {
  attention_ = commit.state().attention();
  if (commit.has_scroll()) scroll_to_restore_ = commit.scroll();
  if (document_.Document().GetUrl().Scheme() != "bulkhead") return;
  send_to_browser_.emplace(realm, "sendToBrowser", [this](std::string json) {
    proto::DocumentEvent event;
    event.set_internal_message(std::move(json));
    document_.Reporter().Send(std::move(event));
  });
}

// JSON is an expression, in which a string can only be a string.
void WindowSupport::ReceiveInternalMessage(const std::string& json) const {
  if (dom::DocumentHost* host = send_to_browser_ ? document_.Document().Host() : nullptr) {
    host->RunClassicScript({.source = DomString::FromUtf8("receiveFromBrowser(" + json + ")")});
  }
}

void WindowSupport::FetchIcon(std::function<void(std::string)> on_done) {
  constexpr size_t kMaxCandidates = 4;
  html::HtmlDocument& document = document_.Document();
  std::vector<Url> urls;  // The last is tried first.
  if (document.GetUrl().IsHttp()) urls.push_back(*Url::Parse("/favicon.ico", &document.GetUrl()));
  if (dom::Element* head = document.Head()) {
    for (dom::Node& node : dom::InclusiveDescendantsOf(*head)) {
      const auto* link = dom::IsHtml(&node, "link"_name) ? static_cast<dom::Element*>(&node) : nullptr;
      if (!link || !html::HasKeyword(link->AttributeValue("rel"_name), "icon")) continue;
      if (std::optional<Url> url = UrlInHref(*link); url && urls.size() < kMaxCandidates) urls.push_back(*url);
    }
  }
  FetchFirstOf(std::move(urls), std::move(on_done));
}

void WindowSupport::FetchFirstOf(std::vector<Url> urls, std::function<void(std::string)> on_done) {
  if (urls.empty()) return on_done("");
  loader::Request request = {.url = std::move(urls.back()), .destination = loader::Destination::kImage};
  urls.pop_back();
  auto on_fetched = [this, urls = std::move(urls), on_done = std::move(on_done)](loader::FetchResult result) {
    std::string icon = result && result->IsOk() ? DecodeIcon(std::move(result->body)) : "";
    icon.empty() ? FetchFirstOf(urls, on_done) : on_done(std::move(icon));
  };
  icon_fetch_ = document_.Fetches().Start(std::move(request), {.on_done = std::move(on_fetched)});
}

void WindowSupport::SetAttention(proto::Attention attention) {
  const proto::Attention before = std::exchange(attention_, attention);
  if (before == attention) return;
  document_.Rendering().ScheduleFrame();
  if ((before == proto::HIDDEN) != (attention == proto::HIDDEN))
    document_.Document().FireEvent("visibilitychange"_name, {.bubbles = true});
  if (document_.IsDetached() || document_.GetFrame().Context().Parent()) return;
  if (attention == proto::FOCUSED) document_.Window().FireEvent("focus"_name);
  if (before == proto::FOCUSED) document_.Window().FireEvent("blur"_name);
}

void WindowSupport::Hide() {
  if (std::exchange(attention_, proto::HIDDEN) != proto::HIDDEN)
    document_.Document().FireEvent("visibilitychange"_name, {.bubbles = true});
}

void WindowSupport::DidHandleInput(const proto::InputEvent& event, const proto::InputOutcome& outcome) {
  // From here on the scroll position is the user's.
  const proto::MouseInput::Type type = event.mouse().type();
  if (type == proto::MouseInput::PRESS || type == proto::MouseInput::WHEEL ||
      (event.has_key() && event.key().type() == proto::KeyInput::DOWN)) {
    scroll_to_restore_.reset();
  }
  if (!document_.Rendering().IsOnDisplay()) return;
  document_.Rendering().HurryFrame();
  if (event.has_mouse()) ReportHoveredLink();
  if (!outcome.wants_context_menu()) return;
  proto::DocumentEvent report;
  report.set_context_menu(true);
  document_.Reporter().Send(std::move(report));
}

void WindowSupport::ReportHoveredLink() {
  const dom::Element* link = document_.Document().Pointer().Hovered();
  while (link && !link->HasState(dom::ElementState::kLink)) link = dom::flat_tree::ParentElement(*link);
  const std::optional<Url> url = link ? UrlInHref(*link) : std::nullopt;
  const std::string href = url && url->Href().size() <= Url::kMaxLength ? url->Href() : "";
  if (std::exchange(hovered_link_, href) == href) return;
  proto::DocumentEvent report;
  report.set_hovered_link(href);
  document_.Reporter().Send(std::move(report));
}

void WindowSupport::ReportScroll() {
  dom::Document& document = document_.Document();
  const uint64_t count = layout::LayoutEngine::From(document).ScrollCount();
  if (std::exchange(reported_scroll_count_, count) == count) return;
  const PointF scroll = {static_cast<float>(layout::ScrollX(document)), static_cast<float>(layout::ScrollY(document))};
  if (scroll_to_restore_ || std::exchange(reported_scroll_, scroll) == scroll) return;
  proto::DocumentEvent event;
  event.mutable_scrolled()->set_x(scroll.x);
  event.mutable_scrolled()->set_y(scroll.y);
  document_.Reporter().Send(std::move(event));
}

void WindowSupport::RestoreScroll(const proto::ScrollPosition& position) {
  if (document_.IsDetached() || document_.Window().GetHistory().IsScrollManual()) return;
  layout::ScrollViewportTo(document_.Document(), {.left = position.x(), .top = position.y()});
}

void WindowSupport::DidReachMilestone(bool is_last) {
  if (scroll_to_restore_) RestoreScroll(*scroll_to_restore_);
  if (is_last) scroll_to_restore_.reset();
}

}  // namespace bulkhead::page
