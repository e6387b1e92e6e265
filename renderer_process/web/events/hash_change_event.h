#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::web {

struct HashChangeEventInit : dom::EventInit {
  std::string old_url = {};
  std::string new_url = {};
};

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-hashchangeevent-interface
class HashChangeEvent final : public dom::Event {
 public:
  HashChangeEvent(Atom type, const HashChangeEventInit& init)
      : Event(std::move(type), init), old_url_(init.old_url), new_url_(init.new_url) {}

  std::string_view InterfaceName() const override { return "HashChangeEvent"; }

  const std::string& OldUrl() const { return old_url_; }
  const std::string& NewUrl() const { return new_url_; }

 private:
  std::string old_url_;
  std::string new_url_;
};

}  // namespace bulkhead::web
