#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/web/transfer/data_transfer.h"

namespace bulkhead::web {

struct ClipboardEventInit : dom::EventInit {
  DataTransfer* clipboard_data = nullptr;
};

// https://w3c.github.io/clipboard-apis/#clipboard-event-interfaces
class ClipboardEvent final : public dom::Event {
 public:
  ClipboardEvent(Atom type, const ClipboardEventInit& init)
      : Event(std::move(type), init), data_(init.clipboard_data) {}

  std::string_view InterfaceName() const override { return "ClipboardEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(data_);
  }

  DataTransfer* Data() const { return data_.Get(); }

 private:
  Member<DataTransfer> data_;
};

struct DragEventInit : dom::MouseEventInit {
  DataTransfer* data_transfer = nullptr;
};

// https://html.spec.whatwg.org/#the-dragevent-interface
class DragEvent final : public dom::MouseEvent {
 public:
  DragEvent(Atom type, const DragEventInit& init) : MouseEvent(std::move(type), init), data_(init.data_transfer) {}

  std::string_view InterfaceName() const override { return "DragEvent"; }
  void Trace(Visitor* visitor) const override {
    MouseEvent::Trace(visitor);
    visitor->Trace(data_);
  }

  DataTransfer* Data() const { return data_.Get(); }

 private:
  Member<DataTransfer> data_;
};

}  // namespace bulkhead::web
