#pragma once

#include <cstdint>
#include <memory>
#include <set>

#include "renderer_process/inspector/agent.h"
#include "renderer_process/page/renderer_services.h"
#include "renderer_process/web/frames/browsing_context.h"

namespace bulkhead::page {

class ActiveDocument;
class FrameTree;

// A frame as one renderer has it: local while its document lives here, and otherwise only a place in the tree. The
// browser's FrameHost of the same id gives the orders.
class Frame {
 public:
  Frame(RendererServices& services, FrameTree& tree, uint32_t id, Frame* parent);
  ~Frame();

  uint32_t Id() const { return id_; }
  FrameTree& Tree() const { return tree_; }
  web::BrowsingContext& Context() const { return *context_; }
  // Null while it is remote.
  ActiveDocument* Document() const { return document_.get(); }
  // That of its parent. Null if that is remote.
  ActiveDocument* ParentDocument() const;

  void Commit(const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  void BecomeRemote();
  // Nothing runs or loads in it any more, though its script may still be on the stack.
  void Discard();
  void Handle(const proto::FrameCommand& command, ipc::Descriptors descriptors, ipc::RequestId request_id);

  // Makes `window`, or nothing, what the frame's WindowProxy stands for.
  void ShowWindow(web::Window* window);

 private:
  void DropDocument();
  void Inspect(const proto::InspectorMessage& command, const ipc::Descriptors& descriptors, ipc::RequestId request_id);
  void Reply(ipc::RequestId request_id, const inspector::CommandResult& result);

  RendererServices& services_;
  FrameTree& tree_;
  const uint32_t id_;
  Persistent<web::BrowsingContext> context_;
  std::unique_ptr<ActiveDocument> document_;
  std::set<ipc::RequestId> unanswered_;
};

}  // namespace bulkhead::page
