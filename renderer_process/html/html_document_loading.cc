// A document's way from its first byte to its load event, which document.open() starts again.
#include <utility>

#include "renderer_process/css/fonts/font_face_set.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/events/page_transition_event.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/html/scripts/script_runner.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::html {
namespace {

void NoteLoadTime(const HtmlDocument& document, std::optional<TimeTicks>& time) {
  if (document.Host() && !time) time = scheduler::EventLoop::Current().Now();
}

}  // namespace
DomResult<void> HtmlDocument::CheckMarkupInsertion() const {
  if (!IsHtmlDocument()) return Fail(DomError::kInvalidState, "Only an HTML document can be written to.");
  if (markup_insertion_bans_ > 0)
    return Fail(DomError::kInvalidState, "A custom element cannot write to the document while the parser makes it.");
  return {};
}

// Only for a document that has passed that check.
HtmlParser* HtmlDocument::WritableParser() const { return static_cast<HtmlParser*>(parser_.Get()); }

std::string_view HtmlDocument::ReadyState() const {
  if (readiness_ == Readiness::kLoading) return "loading";
  return readiness_ == Readiness::kInteractive ? "interactive" : "complete";
}

void HtmlDocument::SetReadiness(Readiness readiness) {
  if (css::FontFaceSet* fonts = css::FontFaceSet::Find(*this); fonts && readiness == Readiness::kComplete)
    fonts->DidLoadDocument();
  if (readiness != Readiness::kLoading)
    NoteLoadTime(*this, readiness == Readiness::kComplete ? load_times_.complete : load_times_.interactive);
  if (std::exchange(readiness_, readiness) != readiness && Host()) FireEvent("readystatechange"_name);
}

bool HtmlDocument::IsRenderBlocked() const {
  return stage_ != LoadStage::kDone && (render_blocking_sheets_ > 0 || (stage_ == LoadStage::kParsing && !Body()));
}

void HtmlDocument::BlockOnStyleSheet(bool blocks_rendering) {
  ++script_blocking_sheets_;
  render_blocking_sheets_ += blocks_rendering;
}

void HtmlDocument::UnblockOnStyleSheet(bool blocks_rendering) {
  if (blocks_rendering && --render_blocking_sheets_ == 0 && Host()) Host()->ScheduleFrame();
  const bool scripts_wait = (parser_ && parser_->IsBlocked()) || stage_ == LoadStage::kDeferredScripts;
  if (--script_blocking_sheets_ > 0 || !scripts_wait) return;
  PostTask(scheduler::TaskSource::kDomManipulation, [this] { RunUnblockedScripts(); });
}

void HtmlDocument::DidStartParsing(DocumentParser* parser) {
  parser_ = parser;
  NoteLoadTime(*this, load_times_.parsing);
  stage_ = LoadStage::kParsing;
  readiness_ = Readiness::kLoading;
}

void HtmlDocument::DidFinishParsing() {
  parser_ = nullptr;
  stage_ = LoadStage::kDeferredScripts;
  if (Host()) Host()->ScheduleFrame();
  SetReadiness(Host() ? Readiness::kInteractive : Readiness::kComplete);
  RunUnblockedScripts();
}

// Each stage checks that it is still due, since any script on the way may have called document.open().
void HtmlDocument::RunUnblockedScripts() {
  if (parser_) return parser_->Resume();
  if (stage_ != LoadStage::kDeferredScripts || (script_runner_ && !script_runner_->RunDeferredScripts())) return;
  if (stage_ != LoadStage::kDeferredScripts) return;
  stage_ = LoadStage::kContentLoaded;
  PostTask(scheduler::TaskSource::kDomManipulation, [this] {
    if (stage_ != LoadStage::kContentLoaded) return;
    stage_ = LoadStage::kAwaitingResources;
    NoteLoadTime(*this, load_times_.content_loaded_start);
    FireEvent("DOMContentLoaded"_name, {.bubbles = true});
    NoteLoadTime(*this, load_times_.content_loaded_end);
    if (Host()) Host()->DidLoadDomContent();
    LoadDelaysEnded();
  });
}

void HtmlDocument::LoadDelaysEnded() {
  const auto is_due = [this] { return stage_ == LoadStage::kAwaitingResources && !IsLoadDelayed(); };
  if (!is_due()) return;
  PostTask(scheduler::TaskSource::kDomManipulation, [this, is_due] {
    // The fonts that the text needs delay the event too.
    if (is_due() && Host()) css::StyleEngine::From(*this).UpdateFontRules();
    if (css::FontFaceSet* fonts = is_due() ? css::FontFaceSet::Find(*this) : nullptr) fonts->LoadFacesInUse();
    if (is_due()) FireLoadEvents();
  });
}

void HtmlDocument::FireLoadEvents() {
  stage_ = LoadStage::kDone;
  if (Host()) css::StyleEngine::From(*this).DocumentLoaded();
  SetReadiness(Readiness::kComplete);
  const auto fire_at_window = [this](dom::Event* event) {
    if (Host() && Host()->GetWindow()) Host()->GetWindow()->FireEvent(*event, this);
  };
  NoteLoadTime(*this, load_times_.load_start);
  fire_at_window(Make<dom::Event>("load"_name));
  NoteLoadTime(*this, load_times_.load_end);
  fire_at_window(
      Make<PageTransitionEvent>("pageshow"_name, PageTransitionEventInit{{.bubbles = true, .cancelable = true}}));
  load_reported_ = true;
  StartRefreshTimer();
  if (Host()) Host()->DidLoad();
}

// https://html.spec.whatwg.org/#shared-declarative-refresh-steps
void HtmlDocument::ScheduleRefresh(TimeDelta delay, Url url) {
  if (refresh_) return;
  refresh_ = {delay, std::move(url)};
  if (load_reported_) StartRefreshTimer();
}

void HtmlDocument::StartRefreshTimer() {
  if (!refresh_) return;
  const auto navigate = [this, opened = times_opened_] {
    if (opened == times_opened_) Host()->Navigate({.url = refresh_->url, .history = dom::HistoryHandling::kReplace});
  };
  PostTask(scheduler::TaskSource::kNavigation, navigate, refresh_->delay);
}

void HtmlDocument::StopParsing() {
  if (parser_) parser_.Release()->Abort();
  if (script_runner_) script_runner_->DropDeferredScripts();
  stage_ = LoadStage::kDone;
}

void HtmlDocument::AbortLoading() {
  StopParsing();
  if (readiness_ == Readiness::kLoading) SetReadiness(Readiness::kInteractive);
  SetReadiness(Readiness::kComplete);
  if (Host()) Host()->ScheduleFrame();
}

void HtmlDocument::Detach() {
  Document::Detach();
  tasks_.reset();
  StopParsing();
}

// https://html.spec.whatwg.org/#document-open-steps
DomResult<dom::Document*> HtmlDocument::Open(const dom::Document* writer) {
  if (const DomResult<void> allowed = CheckMarkupInsertion(); !allowed) return std::unexpected(allowed.error());
  if (writer && Host() && !Host()->MayBeOpenedBy(*writer))
    return Fail(DomError::kSecurity, "Only a document of the same origin can be opened.");
  if ((parser_ && WritableParser()->IsRunning()) || IsUnloading() || (writer && was_parser_stopped_)) return this;

  if (Host()) Host()->WillOpen(/*is_about_to_refresh=*/refresh_ && refresh_->delay == TimeDelta::zero());
  refresh_.reset();
  ++times_opened_;
  StopParsing();

  for (dom::Node* node = this; node; node = dom::NextShadowIncluding(*node, this)) node->RemoveAllEventListeners();
  if (Host() && Host()->GetWindow()) Host()->GetWindow()->RemoveAllEventListeners();
  dom::TreeMutation::ReplaceAll(nullptr, *this);
  SetMode(dom::QuirksMode::kNoQuirks);
  DidStartParsing(Make<HtmlParser>(*this, HtmlParser::Source::kScript));
  load_reported_ = false;
  if (Host()) Host()->DidOpen(writer);

  // Few pages call close(), and their navigation must end all the same.
  PostTask(scheduler::TaskSource::kDomManipulation, [this] {
    if (stage_ == LoadStage::kParsing && parser_ && WritableParser()->HasInsertionPoint()) Host()->DidLeaveOpen();
  });
  return this;
}

DomResult<void> HtmlDocument::Close() {
  if (const DomResult<void> allowed = CheckMarkupInsertion(); !allowed) return std::unexpected(allowed.error());
  if (parser_ && WritableParser()->IsScriptCreated()) parser_->Finish();
  return {};
}

DomResult<void> HtmlDocument::Write(const std::vector<DomString>& text, const dom::Document* writer) {
  if (const DomResult<void> allowed = CheckMarkupInsertion(); !allowed) return std::unexpected(allowed.error());
  const auto can_write = [this] { return parser_ && WritableParser()->HasInsertionPoint(); };
  if (!can_write() && !(script_runner_ && script_runner_->IgnoresDestructiveWrites())) {
    if (const DomResult<dom::Document*> opened = Open(writer); !opened) return std::unexpected(opened.error());
  }
  if (!can_write()) {
    if (Host())
      Host()->Warn("document.write() was ignored: only a script that blocks the parser can write to the page.");
    return {};
  }
  // A script that writes itself would never end. Chromium has the same limit.
  constexpr size_t kMaxWriteNesting = 21;
  if (parser_->ScriptNestingLevel() > kMaxWriteNesting) {
    if (Host()) Host()->Warn("A call of document.write() is ignored, since such calls may nest 21 deep.");
    return {};
  }

  DomStringBuilder markup;
  for (const DomString& piece : text) markup.Append(piece);
  WritableParser()->Write(markup.View());
  return {};
}

}  // namespace bulkhead::html
