#include "renderer_process/page/javascript_url.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/url/percent_encoding.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

// Holds back a document's load event for as long as it exists.
class LoadDelay {
 public:
  explicit LoadDelay(dom::Document& document) : document_(&document) { document.BeginLoadDelay(); }
  ~LoadDelay() { document_->EndLoadDelay(); }
  LoadDelay(const LoadDelay&) = delete;
  LoadDelay& operator=(const LoadDelay&) = delete;

 private:
  Persistent<dom::Document> document_;
};

std::optional<DomString> EvaluateJavaScriptUrl(ActiveDocument& target, const std::string& source) {
  if (target.Sandbox() & kSandboxScripts ||
      !target.Fetches().Policies().AllowsInline("script-src-elem", "javascript:" + source, /*is_element=*/false,
                                                nullptr)) {
    return std::nullopt;
  }
  return target.GetRealm().RunForString(
      {.source = DomString::FromUtf8(source), .url = target.Document().GetUrl().Href()});
}

}  // namespace

void NavigateToJavaScriptUrl(ActiveDocument& target, const dom::NavigationParams& params) {
  std::string source = PercentDecode(std::string_view(params.url.Href()).substr(params.url.Protocol().size()));
  const ActiveDocument* parent = target.GetFrame().ParentDocument();
  auto delay = std::make_unique<LoadDelay>((parent ? *parent : target).Document());
  auto run = [&target, source = std::move(source), delay = std::move(delay), is_first = params.is_first_of_frame,
              before = target.Navigator().Replacements()] {
    const std::optional<DomString> markup = EvaluateJavaScriptUrl(target, source);
    // A navigation or a document.open() that has come since has the last word.
    if (target.IsDetached() || target.Navigator().Replacements() != before) return;
    if (markup) return target.Navigator().ShowScriptResult(markup->ToUtf8());
    if (is_first && target.IsInitial()) target.GetFrame().Context().Owner()->FireEvent("load"_name);
  };
  target.Tasks().Post(scheduler::TaskSource::kNavigation, std::move(run));
}

}  // namespace bulkhead::page
