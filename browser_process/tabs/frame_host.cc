#include "browser_process/tabs/frame_host.h"

#include <algorithm>
#include <ranges>

#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {
namespace {

// That of an <iframe> with no style, until its parent's layout says better.
constexpr Size kDefaultFrameSize = {300, 150};

}  // namespace

FrameHost::FrameHost(Browser& browser, Tab& tab, FrameHost* parent)
    : browser_(browser), tab_(tab), parent_(parent), id_(browser.RegisterFrame(*this)) {
  ++tab.frame_count_;
  state_.set_device_scale_factor(parent ? parent->state_.device_scale_factor()
                                        : browser.GetSettings().device_scale_factor);
  if (parent) *state_.mutable_screen() = parent->state_.screen();
  state_.set_has_mouse(browser.GetSettings().has_mouse);
  if (parent) state_.set_attention(parent->state_.attention());
  state_.set_shows_layer_borders(browser.GetSettings().shows_layer_borders);
  state_.set_hides_scrollbars(browser.GetSettings().hides_scrollbars);
  SetViewport(parent ? kDefaultFrameSize : browser.GetSettings().viewport);
}

FrameHost::~FrameHost() {
  // A document is unloaded before its children are.
  LeaveRenderer(/*is_for_good=*/true);
  children_.clear();
  Group().AnnounceRemoval(id_);
  tab_.History().Forget(id_);
  --tab_.frame_count_;
  browser_.UnregisterFrame(id_);
}

ContextId FrameHost::Context() const { return tab_.Context(); }
FrameGroup& FrameHost::Group() const { return *tab_.Group(); }
const FrameHost* FrameHost::Opener() const { return browser_.FindFrame(opener_); }

std::vector<FrameHost*> FrameHost::Subtree() {
  std::vector<FrameHost*> frames = {this};
  for (size_t next = 0; next < frames.size(); ++next) {
    for (const std::unique_ptr<FrameHost>& child : frames[next]->children_) frames.push_back(child.get());
  }
  return frames;
}

bool FrameHost::IsWithin(const FrameHost& ancestor) const {
  return this == &ancestor || (parent_ && parent_->IsWithin(ancestor));
}

proto::FrameFacts FrameHost::Facts() const {
  proto::FrameFacts facts;
  facts.set_id(std::to_underlying(id_));
  facts.set_name(name_);
  facts.set_opener_id(std::to_underlying(opener_));
  if (parent_) {
    facts.set_parent_id(std::to_underlying(parent_->id_));
  } else {
    facts.set_group_id(std::to_underlying(Group().Id()));
    facts.set_is_popup(tab_.Creator().has_value());
    *facts.mutable_features() = features_;
    facts.mutable_history()->set_index(tab_.History().CurrentIndex());
    facts.mutable_history()->set_length(tab_.History().Steps().size());
  }
  return facts;
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#create-a-new-child-navigable
// https://html.spec.whatwg.org/multipage/document-sequences.html#creating-a-new-auxiliary-browsing-context
bool FrameHost::OnCreateFrame(const proto::CreateFrame& message, ipc::RequestId request_id) {
  const std::expected<Initiator, BadMessage> creator = AsInitiator(message.creator());
  if (!creator || message.name().size() > proto::MAX_FRAME_NAME_SIZE) return false;
  Tab* popup = nullptr;
  FrameHost* frame = nullptr;
  if (message.is_popup()) {
    if (popup = AddPopup(tab_.Group(), message.name()); !popup) return false;
    popup->SessionStorage() = tab_.SessionStorage();
    frame = &popup->MainFrame();
    frame->opener_ = id_;
    frame->SetFeatures(message.features());
  } else {
    if (Depth() == kMaxDepth || tab_.frame_count_ == kMaxFramesInTab) return false;
    frame = children_.emplace_back(std::make_unique<FrameHost>(browser_, tab_, this)).get();
    frame->sandbox_ = message.sandbox();
    frame->name_ = message.name();
    frame->is_for_plugin_element_ = message.is_for_plugin_element();
    if (const SessionHistory::Entry* entry = tab_.History().Find(id_, entry_id_))
      frame->nesting_ = {entry->document, children_made_++};
  }
  // This renderer now has two documents, so it is no longer free to be given to any site.
  if (renderer_->Lock().empty()) renderer_->AddToLock(Site::Of(principal_.url));
  Group().AnnounceNew(*frame, *renderer_);
  if (!popup) tab_.Notify(&TabObserver::OnFrameAttached, *frame);
  frame->MakeInitialDocument(*creator, message.will_navigate(), request_id);
  if (popup) browser_.AnnounceTab(*popup);
  return true;
}

Tab* FrameHost::AddPopup(std::shared_ptr<FrameGroup> group, std::string name) {
  Tab* popup = principal_.sandbox & kSandboxPopups ? nullptr : browser_.AddPopup(*this, std::move(group));
  if (!popup) return nullptr;
  popup->MainFrame().name_ = std::move(name);
  if (principal_.sandbox & kSandboxPopupEscape) popup->MainFrame().sandbox_ = principal_.sandbox;
  return popup;
}

// In the window a popup is a tab like any other, and gets the size of those.
void FrameHost::SetFeatures(const proto::WindowFeatures& features) {
  static constexpr uint32_t kMinPopupSide = 100;
  const auto side = [](uint32_t wanted, int usual) {
    return wanted ? static_cast<int>(std::clamp<uint32_t>(wanted, kMinPopupSide, kMaxViewportSide)) : usual;
  };
  features_ = features;
  SetViewport({side(features.width(), Viewport().width), side(features.height(), Viewport().height)});
}

std::vector<std::unique_ptr<FrameHost>> FrameHost::DetachChildren() {
  const std::vector<FrameHost*> frames = Subtree();
  for (FrameHost* frame : frames | std::views::drop(1) | std::views::reverse) {
    tab_.Notify(&TabObserver::OnFrameDetached, *frame);
  }
  return std::exchange(children_, {});
}

void FrameHost::RemoveChild(FrameHost& child) {
  const auto grandchildren = child.DetachChildren();
  tab_.Notify(&TabObserver::OnFrameDetached, child);
  const auto place = std::ranges::find(children_, &child, &std::unique_ptr<FrameHost>::get);
  const std::unique_ptr<FrameHost> removed = std::move(*place);
  children_.erase(place);
}

void FrameHost::OnRendererGone(const std::string& reason) {
  DetachChildren();
  std::exchange(renderer_, nullptr)->RemoveFrame(*this);
  committed_.reset();
  tab_.Notify(&TabObserver::OnFrameCrashed, *this, reason);
  if (!parent_) tab_.Notify(&TabObserver::OnCrashed, reason);
  FailQuestions("Target crashed: " + reason);
  if (!pending_) ReleaseOwner();
}

void FrameHost::LeaveRenderer(bool is_for_good) {
  RendererHost* renderer = std::exchange(renderer_, nullptr);
  if (!renderer) return;
  proto::FrameCommand command;
  command.mutable_unload()->set_is_last(is_for_good);
  renderer->Send(Addressed(std::move(command)));
  renderer->RemoveFrame(*this);
  browser_.Renderers().ReleaseIfUnused(*renderer);
}

}  // namespace bulkhead::browser
