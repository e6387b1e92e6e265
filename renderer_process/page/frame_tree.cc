#include "renderer_process/page/frame_tree.h"

#include <algorithm>

#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

// https://html.spec.whatwg.org/multipage/document-sequences.html#familiar-with
bool IsFamiliarWith(const web::BrowsingContext& from, const web::BrowsingContext& frame) {
  const web::Window* window = frame.LocalWindow();
  if (window && window->GetOrigin().IsSameOrigin(from.LocalWindow()->GetOrigin())) return true;
  return frame.Parent() && IsFamiliarWith(from, *frame.Parent());
}

void CollectIds(const web::BrowsingContext& frame, std::vector<uint32_t>& ids) {
  ids.push_back(frame.Id());
  for (const Member<web::BrowsingContext>& child : frame.Children()) CollectIds(*child, ids);
}

}  // namespace

void FrameTree::Unloading::Count(int change) const {
  document_.GetFrame().Tree().unloading_ += change;
  document_.Document().CountUnloading(change);
}

FrameTree::FrameTree(RendererServices& services) : services_(services) {
  services.compositor.SetObserver(weak_factory_.Guard([this](uint64_t surface_id) {
    const Frame* frame = Find(surface_id);
    if (frame && frame->Document()) frame->Document()->Rendering().ScheduleFrame();
  }));
}

FrameTree::~FrameTree() {
  while (!main_frames_.empty()) Remove(main_frames_.begin()->first);
}

Frame* FrameTree::Find(uint32_t id) const {
  const auto found = frames_.find(id);
  return found == frames_.end() ? nullptr : found->second.get();
}

Frame* FrameTree::FindNamed(Frame& from, DomStringView name) const {
  web::BrowsingContext& top = from.Context().Top();
  const web::BrowsingContext* found = from.Context().FindNamed(name);
  if (!found) found = top.FindNamed(name);
  for (const auto& [id, group] : main_frames_) {
    if (found || group != main_frames_.at(top.Id())) continue;
    found = Find(id)->Context().FindNamed(name);
    if (found && found->Parent() && !IsFamiliarWith(from.Context(), *found)) found = nullptr;
  }
  return found ? Find(found->Id()) : nullptr;
}

Frame* FrameTree::Add(const proto::FrameFacts& facts) {
  Frame* parent = Find(facts.parent_id());
  if (facts.parent_id() && !parent) return nullptr;
  Frame& frame = *(frames_[facts.id()] = std::make_unique<Frame>(services_, *this, facts.id(), parent));
  if (!parent) main_frames_[facts.id()] = facts.group_id();
  frame.Context().is_popup = facts.is_popup();
  const proto::WindowFeatures& features = facts.features();
  frame.Context().features = {.hides_bars = features.hides_bars(), .left = features.left(), .top = features.top()};
  Update(facts);
  return &frame;
}

void FrameTree::Update(const proto::FrameFacts& facts) {
  Frame* frame = Find(facts.id());
  if (!frame) return;
  web::BrowsingContext& context = frame->Context();
  if (facts.has_name()) context.SetName(DomString::FromUtf8(facts.name()));
  if (facts.has_history()) context.history = {facts.history().index(), facts.history().length()};
  if (facts.has_opener_id()) {
    Frame* opener = Find(facts.opener_id());
    context.SetOpener(opener ? &opener->Context() : nullptr);
  }
}

Frame* FrameTree::Create(const proto::CreateFrame& request, dom::Element* owner) {
  proto::RendererToBrowser message;
  *message.mutable_create_frame() = request;
  const auto reply = services_.Browser().Call(message);
  if (!reply || !reply->message.has_commit_navigation()) return nullptr;
  const proto::CommitNavigation& commit = reply->message.commit_navigation();
  Frame* frame = Add(commit.new_frame());
  if (owner) frame->Context().SetOwner(*owner);
  frame->Commit(commit, {});
  // A DevTools client's script has run in it, and may have removed it.
  return Find(commit.frame_id());
}

void FrameTree::Commit(const proto::CommitNavigation& commit, ipc::Descriptors descriptors) {
  if (Frame* frame = Unload(commit.frame_id())) frame->Commit(commit, std::move(descriptors));
}

void FrameTree::Handle(const proto::FrameCommand& command, ipc::Descriptors descriptors, ipc::RequestId request_id) {
  if (command.has_unload()) {
    // Script may go on holding the last window of a frame, as that of a popup which has closed.
    if (Frame* frame = Unload(command.frame_id()))
      command.unload().is_last() ? Remove(frame->Id()) : frame->BecomeRemote();
  } else if (Frame* frame = Find(command.frame_id()); frame && frame->Document()) {
    frame->Handle(command, std::move(descriptors), request_id);
  } else if (request_id != ipc::RequestId::kNone) {
    proto::RendererToBrowser message;
    message.mutable_frame_reply()->set_error_code(inspector::ProtocolError{}.code);
    message.mutable_frame_reply()->set_error("Inspected target navigated or closed");
    services_.Browser().Reply(request_id, message);
  }
}

bool FrameTree::ForEachDocumentIn(uint32_t id, const std::function<bool(ActiveDocument&)>& visit) const {
  std::vector<uint32_t> ids;
  const Frame* root = Find(id);
  if (root) CollectIds(root->Context(), ids);
  // A frame's listener must not reopen the document that takes it along.
  html::HtmlDocument* outermost = root && root->Document() ? &root->Document()->Document() : nullptr;
  if (outermost) outermost->CountUnloading(1);
  const bool has_visited_all = std::ranges::all_of(ids, [&](uint32_t next) {
    const Frame* frame = Find(next);
    return !frame || !frame->Document() || visit(*frame->Document());
  });
  if (outermost) outermost->CountUnloading(-1);
  return has_visited_all;
}

bool FrameTree::AskToUnload(uint32_t id) const {
  if (ForEachDocumentIn(id, [](ActiveDocument& document) { return document.Dialogs().AskToUnload(); })) return true;
  ForEachDocumentIn(id, [](ActiveDocument& document) { return document.Dialogs().WillStay(), true; });
  return false;
}

Frame* FrameTree::Unload(uint32_t id) {
  ForEachDocumentIn(id, [](ActiveDocument& document) { return document.Dialogs().WillUnload(), true; });
  ForEachDocumentIn(id, [](ActiveDocument& document) { return document.FireUnloadEvents(), true; });
  Frame* frame = Find(id);
  while (frame && !frame->Context().Children().empty()) Remove(frame->Context().Children().back()->Id());
  return frame;
}

void FrameTree::Remove(uint32_t id) {
  Frame* frame = Find(id);
  if (!frame) return;
  while (!frame->Context().Children().empty()) Remove(frame->Context().Children().back()->Id());
  frame->Discard();
  main_frames_.erase(id);
  if (removed_.empty()) {
    scheduler::EventLoop::Current().Post(scheduler::TaskSource::kInternal,
                                         weak_factory_.Guard([this] { removed_.clear(); }));
  }
  removed_.push_back(std::move(frames_.extract(id).mapped()));
}

}  // namespace bulkhead::page
