#include "renderer_process/css/style_engine.h"

#include <algorithm>
#include <unordered_map>

#include "renderer_process/css/cascade/invalidator.h"
#include "renderer_process/css/cascade/restyle.h"
#include "renderer_process/css/sheets/media_query.h"
#include "renderer_process/css/sheets/sheet_loader.h"
#include "renderer_process/css/sheets/user_agent_sheets.h"
#include "renderer_process/css/style_flags.h"
#include "renderer_process/css/style_image_loader.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::css {

struct StyleEngine::Parts {
  struct OwnedSheet {
    Member<dom::Element> owner;
    std::string media;
    std::unique_ptr<SheetLoader> loader;
  };

  explicit Parts(dom::Document& owner)
      : document(owner), texts(owner), images(owner, [this](Stage stage) {
          if (client) client->StyleImageLoaded(stage);
          ScheduleFrame();
        }) {}

  void ScheduleFrame() {
    if (document.Host()) document.Host()->ScheduleFrame();
  }

  // The next update starts afresh.
  void DropRules() {
    invalidator.SetRules(nullptr);
    resolver = nullptr;
    active_sheets.clear();
    ScheduleFrame();
  }

  SheetLoader& AddSheet(dom::Element& owner, DomStringView media, SheetCallback done) {
    RemoveSheet(owner);
    auto loader = std::make_unique<SheetLoader>(document, [this, done = std::move(done)](bool ok) mutable {
      has_new_sheets = true;
      ScheduleFrame();
      if (done) done(ok);
    });
    return *(sheets[&owner] = {&owner, media.ToUtf8(), std::move(loader)}).loader;
  }

  void RemoveSheet(dom::Element& owner) {
    const auto removed = sheets.extract(&owner);
    if (removed && std::ranges::contains(active_sheets, removed.mapped().loader->Sheet())) DropRules();
  }

  std::vector<StyleSheet*> ActiveAuthorSheets() const {
    std::vector<StyleSheet*> active;
    size_t left = sheets.size();
    for (dom::Element* at = document.DocumentElement(); at && left > 0; at = dom::NextElementInTree(*at, nullptr)) {
      const auto found = sheets.find(at);
      if (found == sheets.end()) continue;
      --left;
      StyleSheet* sheet = found->second.loader->Sheet();
      if (sheet && MatchesMediaQueryList(found->second.media, viewport)) active.push_back(sheet);
    }
    return active;
  }

  // Brings the rule set up to date, and gives the keys of the elements whose rules may have changed.
  KeyMask UpdateRules() {
    const bool is_usable = resolver && quirks == document.InQuirksMode();
    if (!std::exchange(has_new_sheets, false) && is_usable) return 0;
    const std::vector<StyleSheet*> before = std::exchange(active_sheets, ActiveAuthorSheets());
    // Pages mostly add sheets at the end, and those need no new index.
    std::optional<KeyMask> subjects;
    if (is_usable && std::ranges::mismatch(before, active_sheets).in1 == before.end()) subjects = 0;
    for (size_t i = before.size(); subjects && i < active_sheets.size(); ++i) {
      subjects = resolver->Rules().Append(*active_sheets[i], viewport).transform([&](KeyMask more) {
        return *subjects | more;
      });
    }
    if (!subjects) BuildRules();
    return subjects.value_or(kEveryKey);
  }

  void BuildRules() {
    quirks = document.InQuirksMode();
    if (!user_agent_sheets) user_agent_sheets.emplace();
    resolver =
        std::make_unique<StyleResolver>(RuleSet(user_agent_sheets->For(quirks), active_sheets, viewport, quirks), texts,
                                        ValueContext{.viewport = viewport, .client = client, .images = &images});
    invalidator.SetRules(&resolver->Rules());
  }

  dom::Document& document;
  StyleClient* client = nullptr;
  SizeF viewport;
  bool quirks = false;
  TextCache texts;
  StyleImageLoader images;
  std::optional<UserAgentSheets> user_agent_sheets;
  std::unordered_map<const dom::Element*, OwnedSheet> sheets;
  std::vector<StyleSheet*> active_sheets;  // Those in the resolver's rule set.
  bool has_new_sheets = false;
  std::unique_ptr<StyleResolver> resolver;
  Invalidator invalidator;
};

StyleEngine& StyleEngine::From(dom::Document& document) {
  if (!document.Part(dom::DocumentSlot::kStyleEngine)) {
    document.SetPart(dom::DocumentSlot::kStyleEngine, Make<StyleEngine>(document));
  }
  return static_cast<StyleEngine&>(*document.Part(dom::DocumentSlot::kStyleEngine));
}

StyleEngine::StyleEngine(dom::Document& document) : document_(&document), parts_(std::make_unique<Parts>(document)) {
  document.AddObserver(parts_->invalidator);
}

StyleEngine::~StyleEngine() = default;

void StyleEngine::Trace(Visitor* visitor) const {
  visitor->Trace(document_);
  for (const auto& [owner, sheet] : parts_->sheets) visitor->Trace(sheet.owner);
}

void StyleEngine::SetClient(StyleClient* client) {
  if (std::exchange(parts_->client, client) != client && parts_->resolver) parts_->DropRules();
}

StyleClient* StyleEngine::Client() const { return parts_->client; }

void StyleEngine::SetViewport(SizeF size) {
  if (std::exchange(parts_->viewport, size) != size && parts_->resolver) parts_->DropRules();
}

SizeF StyleEngine::Viewport() const { return parts_->viewport; }

TextCache& StyleEngine::Texts() { return parts_->texts; }

void StyleEngine::SetInlineSheet(dom::Element& owner, DomStringView text, DomStringView media, SheetCallback done) {
  parts_->AddSheet(owner, media, std::move(done)).StartWithText(text.ToUtf8(), Texts().DocumentContext());
}

void StyleEngine::SetLinkedSheet(dom::Element& owner, const Url& url, DomStringView media, SheetCallback done) {
  parts_->AddSheet(owner, media, std::move(done)).StartWithUrl(url);
}

void StyleEngine::SetSheetMedia(dom::Element& owner, DomStringView media) {
  const auto found = parts_->sheets.find(&owner);
  if (found == parts_->sheets.end()) return;
  found->second.media = media.ToUtf8();
  parts_->DropRules();
}

void StyleEngine::RemoveSheet(dom::Element& owner) { parts_->RemoveSheet(owner); }

void StyleEngine::UpdateStyle() {
  const KeyMask rematches = parts_->UpdateRules();
  if (rematches != 0 || HasStyleFlag(*document_, kChildNeedsUpdate))
    Restyle(*document_, *parts_->resolver, parts_->client, rematches);
}

bool StyleEngine::MatchesMedia(DomStringView query_list) const {
  return MatchesMediaQueryList(query_list.ToUtf8(), parts_->viewport);
}

StylePtr StyleEngine::ComputedStyleOf(dom::Element& element, PseudoElement pseudo) {
  if (!element.IsConnected()) return nullptr;
  UpdateStyle();
  if (const ComputedStyle* style = StyleOf(element, pseudo)) return style;

  // Nothing is kept inside `display: none`, so the way down from the nearest style is computed each time.
  std::vector<dom::Element*> unstyled;
  dom::Element* styled = &element;
  for (; !StyleOf(*styled); styled = dom::flat_tree::ParentElement(*styled)) unstyled.push_back(styled);
  StyleResolver& resolver = *parts_->resolver;
  SelectorMatcher matcher(*document_);
  StylePtr style = StyleOf(*styled);
  MatchPtr matched = ElementStyle::Find(*styled)->matched;
  for (; !unstyled.empty(); unstyled.pop_back()) {
    matched = resolver.Match(*unstyled.back(), matcher, nullptr);
    style = resolver.ResolveUnrendered(*matched, PseudoElement::kNone, style.Get());
  }
  return pseudo == PseudoElement::kNone ? style : resolver.ResolveUnrendered(*matched, pseudo, style.Get());
}

}  // namespace bulkhead::css
