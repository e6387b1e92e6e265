#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/element_map.h"
#include "renderer_process/html/forms/control_names.h"
#include "renderer_process/html/forms/radio_index.h"
#include "renderer_process/html/load_times.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::dom {
class HtmlCollection;
}

namespace bulkhead::html {

class DocumentParser;
class HtmlFormElement;
class HtmlParser;
class ImageCache;
class ScriptRunner;
struct FormEntry;

// Fires `formdata`, whose object is a class of a higher layer. The result keeps the entries' files alive.
using FormDataHook = ScriptObject& (*)(HtmlFormElement & form, std::vector<FormEntry>& entries);

enum class Readiness : uint8_t { kLoading, kInteractive, kComplete };

// What the HTML standard adds to every document, XML ones included. https://html.spec.whatwg.org/#the-document-object
class HtmlDocument final : public dom::Document {
 public:
  explicit HtmlDocument(dom::DocumentInit init = {});
  ~HtmlDocument() override;

  // The node document of any node that a page can reach.
  static HtmlDocument& Of(const dom::Node& node) { return static_cast<HtmlDocument&>(node.NodeDocument()); }

  void Trace(Visitor* visitor) const override;
  void Detach() override;
  using Document::NewElement;
  dom::Element& NewElement(const Atom& local_name, dom::Namespace name_space = dom::Namespace::kHtml) override;
  dom::Document& NewDocument(dom::DocumentInit init) const override;

  void SetUrl(Url url) override;
  const Url& BaseUrl() const override {
    return base_url_ ? *base_url_ : fallback_base_url_ ? *fallback_base_url_ : GetUrl();
  }
  // For a srcdoc or about:blank document. https://html.spec.whatwg.org/#fallback-base-url
  void SetFallbackBaseUrl(Url url) { fallback_base_url_ = std::move(url); }
  void UpdateBaseUrl();
  const std::string& Referrer() const { return referrer_; }
  void SetReferrer(std::string_view referrer) { referrer_ = referrer; }
  const LoadTimes& GetLoadTimes() const { return load_times_; }
  std::string Cookie();
  void SetCookie(DomString cookie);

  // https://html.spec.whatwg.org/#dom-tree-accessors
  dom::Element* Head() const;
  DomResult<void> SetBody(dom::Element* body);
  DomString Title() const;
  void SetTitle(DomString title);
  void TitleElementChanged();
  DomString Dir() const;
  void SetDir(DomString direction);
  dom::HtmlCollection& Images();
  dom::HtmlCollection& Embeds();
  dom::HtmlCollection& Links();
  dom::HtmlCollection& Anchors();
  dom::HtmlCollection& Forms();
  dom::HtmlCollection& Scripts();
  dom::NodeList& GetElementsByName(Atom name);
  dom::Element* CurrentScript() const;
  dom::Element* ActiveElement() const;

  // `window.foo` and `document.foo`: null, an element, or a collection if several have the name. A miss is cheap.
  // https://html.spec.whatwg.org/#named-access-on-the-window-object
  ScriptObject* WindowNamedItem(Atom name);
  ScriptObject* NamedItem(Atom name);
  // Holds the connected <embed>, <form>, <img> and <object> elements, by their name attribute.
  dom::ElementMap& NamedElements() { return named_elements_; }

  // Makes the element that the URL's fragment names the :target, and returns it for the caller to scroll to.
  // https://html.spec.whatwg.org/#the-indicated-part-of-the-document
  dom::Element* UpdateTargetElement();

  // `writer` is the document whose script calls, and script passes `text` as separate arguments.
  // https://html.spec.whatwg.org/#dynamic-markup-insertion
  DomResult<dom::Document*> Open(const dom::Document* writer = nullptr);
  DomResult<void> Close();
  DomResult<void> Write(const std::vector<DomString>& text, const dom::Document* writer = nullptr);
  // Script cannot open a document that is going, or whose parser window.stop() has ended.
  // https://html.spec.whatwg.org/#unload-counter
  bool IsUnloading() const { return unload_counter_ > 0; }
  void CountUnloading(int change) { unload_counter_ += change; }
  void NoteStopByScript() { was_parser_stopped_ |= parser_ != nullptr; }

  Readiness GetReadiness() const { return readiness_; }
  std::string_view ReadyState() const;
  // While true, the frame must skip "update the rendering". The host's ScheduleFrame() is called when it ends.
  // https://html.spec.whatwg.org/#render-blocked
  bool IsRenderBlocked() const;

  // The rest is for this folder's parser and elements.
  bool ScriptingEnabled() const;
  // While the parser constructs a custom element.
  // https://html.spec.whatwg.org/#throw-on-dynamic-markup-insertion-counter
  void ForbidMarkupInsertion(bool forbid) { markup_insertion_bans_ += forbid ? 1 : -1; }
  // The document of an <object> or <embed>. An image or an SVG root then fills the box, as in an <img>.
  bool IsInPluginElement() const { return is_in_plugin_element_; }
  void MarkInPluginElement() { is_in_plugin_element_ = true; }
  ScriptRunner& GetScriptRunner();
  ImageCache& GetImageCache();
  RadioIndex& CheckedRadios() { return checked_radios_; }
  RadioIndex& RequiredRadios() { return required_radios_; }
  // Until a control has had a form attribute, each form's controls are among its descendants.
  bool MayHaveFormAttributes() const { return may_have_form_attributes_; }
  void NoteFormAttribute() { may_have_form_attributes_ = true; }
  ControlNames control_names;
  Member<GcObject> label_index;           // For html_label_element.cc.
  FormDataHook form_data_hook = nullptr;  // Its window sets it.
  // https://html.spec.whatwg.org/#flush-autofocus-candidates
  void AddAutofocusCandidate(dom::Element& element);
  void FlushAutofocusCandidates();
  // Takes the focus from an element that can no longer have it. https://html.spec.whatwg.org/#focus-fixup-rule
  void FixUpFocus();
  // The task is dropped if the document is detached first.
  void PostTask(scheduler::TaskSource source, Task task, TimeDelta delay = {});
  void FireEventSoon(dom::EventTarget& target, Atom type);

  // https://html.spec.whatwg.org/#interactions-of-styling-and-scripting
  void BlockOnStyleSheet(bool blocks_rendering);
  void UnblockOnStyleSheet(bool blocks_rendering);
  bool HasStyleSheetBlockingScripts() const { return script_blocking_sheets_ > 0; }

  void DidStartParsing(DocumentParser* parser);
  // https://html.spec.whatwg.org/#the-end
  void DidFinishParsing();
  // A script or a style sheet that the parser or a deferred script may be waiting for has arrived.
  void RunUnblockedScripts();
  // The delay counts from the load event. Only the first call has an effect.
  void ScheduleRefresh(TimeDelta delay, Url url);
  void AbortLoading();

 private:
  // How far "the end" has come.
  enum class LoadStage : uint8_t { kParsing, kDeferredScripts, kContentLoaded, kAwaitingResources, kDone };

  struct Refresh {
    TimeDelta delay;
    Url url;
  };

  void LoadDelaysEnded() override;
  void SetReadiness(Readiness readiness);
  void FireLoadEvents();

  void StartRefreshTimer();
  DomResult<void> CheckMarkupInsertion() const;
  void StopParsing();
  HtmlParser* WritableParser() const;

  dom::Element* TitleElement() const;

  Readiness readiness_ = Readiness::kComplete;
  LoadTimes load_times_;
  LoadStage stage_ = LoadStage::kDone;
  uint32_t script_blocking_sheets_ = 0;
  int markup_insertion_bans_ = 0;
  int unload_counter_ = 0;
  uint32_t times_opened_ = 0;
  bool was_parser_stopped_ = false;
  uint32_t render_blocking_sheets_ = 0;
  bool title_report_pending_ = false;
  bool may_have_form_attributes_ = false;
  bool has_autofocused_ = false;
  bool load_reported_ = false;
  bool is_in_plugin_element_ = false;
  std::optional<Refresh> refresh_;
  std::optional<Url> base_url_;
  std::optional<Url> fallback_base_url_;
  std::string referrer_;
  dom::ElementMap named_elements_;
  RadioIndex checked_radios_;
  RadioIndex required_radios_;
  std::optional<scheduler::TaskGroup> tasks_;
  std::vector<Member<dom::Element>> autofocus_candidates_;
  Member<DocumentParser> parser_;
  Member<ScriptRunner> script_runner_;
  Member<ImageCache> image_cache_;
};

}  // namespace bulkhead::html
