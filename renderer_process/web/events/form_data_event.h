#pragma once

#include "renderer_process/dom/events/event.h"
#include "renderer_process/web/fetch/form_data.h"

namespace bulkhead::web {

struct FormDataEventInit : dom::EventInit {
  FormData* form_data = nullptr;
};

// https://html.spec.whatwg.org/#the-formdataevent-interface
class FormDataEvent final : public dom::Event {
 public:
  FormDataEvent(Atom type, const FormDataEventInit& init) : Event(std::move(type), init), data_(init.form_data) {}

  std::string_view InterfaceName() const override { return "FormDataEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(data_);
  }

  FormData* Data() const { return data_.Get(); }

 private:
  Member<FormData> data_;
};

}  // namespace bulkhead::web
