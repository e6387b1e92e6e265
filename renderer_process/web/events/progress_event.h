#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::web {

struct ProgressEventInit : dom::EventInit {
  bool length_computable = false;
  double loaded = 0;
  double total = 0;
};

// https://xhr.spec.whatwg.org/#interface-progressevent
class ProgressEvent final : public dom::Event {
 public:
  ProgressEvent(Atom type, const ProgressEventInit& init)
      : Event(std::move(type), init),
        length_computable_(init.length_computable),
        loaded_(init.loaded),
        total_(init.total) {}

  std::string_view InterfaceName() const override { return "ProgressEvent"; }

  bool LengthComputable() const { return length_computable_; }
  double Loaded() const { return loaded_; }
  double Total() const { return total_; }

 private:
  bool length_computable_;
  double loaded_;
  double total_;
};

}  // namespace bulkhead::web
