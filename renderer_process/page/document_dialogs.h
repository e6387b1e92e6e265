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

  // Only a page that has been used may ask the user to stay.
  void DidReceiveInput() { has_been_used_ = true; }
  // Fires `beforeunload`. Returns false if the user chooses to stay.
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#steps-to-fire-beforeunload
  bool AskToUnload();
  // The page is going already, so it gets the event if it has not had it, but no say.
  void WillUnload();

 private:
  bool FireBeforeUnload();

  ActiveDocument& document_;
  bool has_been_used_ = false;
  bool has_agreed_ = false;
  bool is_firing_ = false;
};

}  // namespace bulkhead::page
