#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "base/weak_ptr.h"
#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::page {

class ActiveDocument;
class Frame;
struct RendererServices;

// This renderer's copy of the frame trees that its documents can reach. The browser has the real ones, and may be
// behind: an order about a frame that a page has just removed finds none, and is dropped.
class FrameTree {
 public:
  // Held while a document hears that it is going. It can then be neither opened nor navigated, and no document can open
  // a window or a dialog. https://html.spec.whatwg.org/multipage/document-lifecycle.html#termination-nesting-level
  class Unloading {
   public:
    explicit Unloading(ActiveDocument& document) : document_(document) { Count(1); }
    ~Unloading() { Count(-1); }
    Unloading(const Unloading&) = delete;
    Unloading& operator=(const Unloading&) = delete;

   private:
    void Count(int change) const;

    ActiveDocument& document_;
  };

  explicit FrameTree(RendererServices& services);
  ~FrameTree();

  Frame* Find(uint32_t id) const;
  // Among the frames of `from`'s group, the nearest that has the name.
  // https://html.spec.whatwg.org/multipage/document-sequences.html#find-a-navigable-by-target-name
  Frame* FindNamed(Frame& from, DomStringView name) const;
  bool HasSeveralTabs() const { return main_frames_.size() > 1; }
  bool IsUnloading() const { return unloading_ > 0; }
  // Asks the frame's document, and those below it that are local. A listener may remove any of them.
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#checking-if-unloading-is-canceled
  bool AskToUnload(uint32_t id) const;

  // From the browser.
  Frame* Add(const proto::FrameFacts& facts);
  void Update(const proto::FrameFacts& facts);
  void Commit(const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  void Handle(const proto::FrameCommand& command, ipc::Descriptors descriptors, ipc::RequestId request_id);

  // Has the browser make a child frame or a popup, and waits. Null if it refuses.
  Frame* Create(const proto::CreateFrame& request, dom::Element* owner);
  // With all that is below it. It runs no script, and is safe while the frame's own is running.
  void Remove(uint32_t id);

 private:
  // Fires the last events of the frame's document and of those below it, and removes its children. Script may remove
  // the frame meanwhile, so this gives it anew.
  // https://html.spec.whatwg.org/multipage/document-lifecycle.html#unloading-documents
  Frame* Unload(uint32_t id);
  // For the steps of unloading, parents first. It stops when `visit` returns false, and then returns that.
  bool ForEachDocumentIn(uint32_t id, const std::function<bool(ActiveDocument&)>& visit) const;

  RendererServices& services_;
  std::map<uint32_t, std::unique_ptr<Frame>> frames_;
  std::map<uint32_t, uint32_t> main_frames_;  // To their groups.
  std::vector<std::unique_ptr<Frame>> removed_;
  int unloading_ = 0;
  WeakPtrFactory<FrameTree> weak_factory_{this};
};

}  // namespace bulkhead::page
