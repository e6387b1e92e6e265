#pragma once

#include <optional>
#include <string>

#include "renderer_process/web/frame_client.h"

namespace bulkhead::page {

class ActiveDocument;

// The questions that a document puts to the user. The whole renderer waits for each answer.
class DocumentDialogs {
 public:
  explicit DocumentDialogs(ActiveDocument& document) : document_(document) {}

  std::optional<std::string> Run(web::DialogType type, const std::string& message,
                                 const std::string& default_text) const;

  // Fires `beforeunload`. Returns false if the user chooses to stay, which only a page that has been used may ask.
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#steps-to-fire-beforeunload
  bool AskToUnload();
  // The page is going already, so it gets the event if it has not had it, but no say.
  void WillUnload();
  void WillStay() { has_agreed_ = false; }
  void SkipBeforeUnload() { has_agreed_ = true; }

 private:
  bool FireBeforeUnload();

  ActiveDocument& document_;

  bool has_agreed_ = false;
};

}  // namespace bulkhead::page
