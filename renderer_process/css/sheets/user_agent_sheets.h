#pragma once

#include <memory>
#include <vector>

#include "renderer_process/css/sheets/style_sheet.h"

namespace bulkhead::css {

// The styles that HTML's elements have before any page's. https://html.spec.whatwg.org/#rendering
class UserAgentSheets {
 public:
  UserAgentSheets();

  std::vector<StyleSheet*> For(bool quirks);

 private:
  StyleSheet html_;
  StyleSheet quirks_;
};

}  // namespace bulkhead::css
