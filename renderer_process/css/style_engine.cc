#include "renderer_process/css/style_engine.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/trace_event.h"
#include "renderer_process/css/cascade/invalidator.h"
#include "renderer_process/css/cascade/restyle.h"
#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/css/fonts/font_face_set.h"
#include "renderer_process/css/sheets/media_query.h"
#include "renderer_process/css/sheets/sheet_loader.h"
#include "renderer_process/css/sheets/user_agent_sheets.h"
#include "renderer_process/css/style_animator.h"
#include "renderer_process/css/style_flags.h"
#include "renderer_process/css/style_image_loader.h"
#include "renderer_process/css/style_scope.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/slot_assignment.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/loader/potential_cors_request.h"

namespace bulkhead::css {

struct StyleEngine::Parts {
  explicit Parts(dom::Document& owner)
      : document(owner), texts(owner), images(owner, [this](Stage stage) {
          if (client) client->StyleImageLoaded(stage);
          ScheduleFrame();
        }) {}

  void ScheduleFrame() {
    if (document.Host()) document.Host()->ScheduleFrame();
  }

  void SetViewport(const css::Viewport& wanted) {
    if (std::exchange(viewport, wanted) != wanted && resolver) DropRules();
  }

  // The next update starts afresh.
  void DropRules() {
    invalidator.SetRules(nullptr);
    ForgetAtRules();
    resolver = nullptr;
    ScheduleFrame();
  }

  void ForgetAtRules() {
    if (resolver) past_at_rules += resolver->Rules().Shared()->at_rules.size() + 1;
  }

  SheetLoader& AddSheet(dom::Node& owner, DomStringView media, SheetCallback done) {
    RemoveSheet(owner);
    StyleScope& scope = StyleScope::Of(owner.Root());
    scopes_of_owners[&owner] = &scope;
    auto loader = std::make_unique<SheetLoader>(document, [&scope, done = std::move(done)](bool ok) mutable {
      scope.SheetsChanged();
      if (done) done(ok);
    });
    return *(scope.owned[&owner] = {&owner, media.ToUtf8(), std::move(loader)}).loader;
  }

  void RemoveSheet(dom::Node& owner) {
    const auto entry = scopes_of_owners.extract(&owner);
    if (!entry) return;
    StyleScope& scope = *entry.mapped();
    if (const auto removed = scope.owned.extract(&owner); removed.mapped().object)
      removed.mapped().object->SetOwner(nullptr);
    scope.SheetsChanged();
  }

  // Brings the document's rule set up to date, and gives the keys of the elements whose rules may have changed.
  KeyMask UpdateRules() {
    const bool is_usable = resolver && quirks == document.InQuirksMode();
    if (!std::exchange(sheets_have_changed, false) && is_usable) return 0;
    SheetList active = document_scope->ActiveSheets(viewport);

    // Pages mostly add sheets at the end, and those need no new index.
    std::optional<KeyMask> subjects;
    if (is_usable) {
      RuleSet& rules = resolver->Rules();
      auto [known, added] = std::ranges::mismatch(rules.AuthorSheets(), active);
      if (known == rules.AuthorSheets().end()) subjects = 0;
      for (; subjects && added != active.end(); ++added) {
        subjects = rules.Append(*added).transform([&](KeyMask more) { return *subjects | more; });
      }
    }
    if (!subjects) BuildRules(std::move(active));
    return subjects.value_or(kEveryKey);
  }

  void BuildRules(SheetList active) {
    quirks = document.InQuirksMode();
    if (!user_agent_sheets) user_agent_sheets.emplace();
    ForgetAtRules();
    resolver = std::make_unique<StyleResolver>(
        user_agent_sheets->For(quirks), std::move(active), quirks, texts,
        ValueContext{.viewport = viewport, .client = client, .images = &images, .web_fonts = &web_fonts});
    invalidator.SetRules(&resolver->Rules());
  }

  dom::Document& document;
  StyleClient* client = nullptr;
  css::Viewport viewport;
  bool quirks = false;
  TextCache texts;
  StyleImageLoader images;
  text::WebFonts web_fonts;
  uint64_t font_rules_version = 0;
  bool font_units_are_stale = false;
  KeyMask pending_rematches = 0;
  std::optional<UserAgentSheets> user_agent_sheets;
  Member<StyleScope> document_scope;
  std::unordered_map<const dom::Node*, Member<StyleScope>> scopes_of_owners;
  bool sheets_have_changed = false;
  uint64_t past_at_rules = 0;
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
  parts_->document_scope = Make<StyleScope>(document);
}

StyleEngine::~StyleEngine() = default;

void StyleEngine::Trace(Visitor* visitor) const {
  visitor->Trace(document_);
  visitor->Trace(parts_->document_scope);
  for (const auto& [owner, scope] : parts_->scopes_of_owners) visitor->Trace(scope);
}

void StyleEngine::SetClient(StyleClient* client) {
  if (std::exchange(parts_->client, client) != client && parts_->resolver) parts_->DropRules();
}

StyleClient* StyleEngine::Client() const { return parts_->client; }

void StyleEngine::SetViewport(SizeF size) {
  css::Viewport viewport = parts_->viewport;
  static_cast<SizeF&>(viewport) = size;
  parts_->SetViewport(viewport);
}

void StyleEngine::SetDeviceScale(float scale) {
  css::Viewport viewport = parts_->viewport;
  viewport.scale = scale;
  parts_->SetViewport(viewport);
}

void StyleEngine::SetPrinting(bool is_print) {
  css::Viewport viewport = parts_->viewport;
  viewport.is_print = is_print;
  parts_->SetViewport(viewport);
}

void StyleEngine::SetShowsScrollbars(bool shows) {
  css::Viewport viewport = parts_->viewport;
  viewport.shows_scrollbars = shows;
  parts_->SetViewport(viewport);
}

void StyleEngine::SetMedia(const MediaSettings& media) {
  static auto& known = *new std::set<MediaSettings>;
  css::Viewport viewport = parts_->viewport;
  viewport.media = media == MediaSettings() ? nullptr : &*known.insert(media).first;
  parts_->SetViewport(viewport);
}

float StyleEngine::DeviceScale() const { return parts_->viewport.scale; }

SizeF StyleEngine::Viewport() const { return parts_->viewport; }

TextCache& StyleEngine::Texts() { return parts_->texts; }

void StyleEngine::SetInlineSheet(dom::Element& owner, const DomString& text, DomStringView media, SheetCallback done) {
  parts_->AddSheet(owner, media, std::move(done)).StartWithSheet(Texts().InlineSheet(text));
}

void StyleEngine::SetLinkedSheet(dom::Node& owner, const Url& url, DomStringView media, SheetCallback done) {
  const auto* link = dom::As<dom::Element>(&owner);
  loader::Request request = loader::PotentialCorsRequest(url, loader::Destination::kStyle,
                                                         link ? link->FindAttribute("crossorigin"_name) : nullptr);
  if (link) {
    request.referrer_policy = ParseReferrerPolicy(link->AttributeValue("referrerpolicy"_name).ToUtf8());
    request.metadata = {dom::NonceOf(*link), link->AttributeValue("integrity"_name).ToUtf8()};
  }
  parts_->AddSheet(owner, media, std::move(done)).StartWithRequest(std::move(request));
}

void StyleEngine::SetSheetMedia(dom::Node& owner, DomStringView media) {
  const auto found = parts_->scopes_of_owners.find(&owner);
  if (found == parts_->scopes_of_owners.end()) return;
  StyleScope::OwnedSheet& sheet = found->second->owned.at(&owner);
  sheet.media = media.ToUtf8();
  sheet.object ? sheet.object->Media().SetText(sheet.media) : found->second->SheetsChanged();
}

void StyleEngine::RemoveSheet(dom::Node& owner) { parts_->RemoveSheet(owner); }

StyleScope& StyleEngine::DocumentScope() { return *parts_->document_scope; }

void StyleEngine::SheetsChanged(dom::Node& root) {
  if (root.IsDocument()) parts_->sheets_have_changed = true;
  if (dom::Node* host = dom::ParentOrHost(root); host && host->IsConnected()) {
    parts_->invalidator.InvalidateElement(static_cast<dom::Element&>(*host), /*with_descendants=*/true);
  }
  parts_->ScheduleFrame();
}

std::span<const AtRulePtr> StyleEngine::AtRules() const {
  return parts_->resolver ? parts_->resolver->Rules().Shared()->at_rules : std::span<const AtRulePtr>();
}

// A resolver's list only grows.
uint64_t StyleEngine::AtRulesVersion() const { return parts_->past_at_rules + AtRules().size(); }

bool StyleEngine::SetContainerSize(dom::Element& container, SizeF size) {
  if (std::exchange(ElementStyle::Ensure(container).container_size, size) == size) return false;
  parts_->invalidator.InvalidateElement(container, /*with_descendants=*/false);
  return true;
}

void StyleEngine::UpdateStyle() {
  if (dom::DocumentHost* host = document_->Host()) host->UpdateViewport();
  dom::SlotAssignment::Update(*document_);
  if (std::exchange(parts_->font_units_are_stale, false)) parts_->DropRules();
  UpdateFontRules();
  const KeyMask rematches = std::exchange(parts_->pending_rematches, 0);
  if (StyleAnimator* animator = StyleAnimator::Of(*document_)) animator->WillUpdateStyle();
  if (rematches != 0 || HasStyleFlag(*document_, kChildNeedsUpdate)) {
    const trace::Scope traced("rendering", "style");
    Restyle(*document_, *parts_->resolver, parts_->client, rematches);
  }
  parts_->images.StyleUpdated();
}

void StyleEngine::DocumentLoaded() { parts_->images.DocumentLoaded(); }

void StyleEngine::UpdateFontRules() {
  parts_->pending_rematches |= parts_->UpdateRules();
  if (std::exchange(parts_->font_rules_version, AtRulesVersion()) == AtRulesVersion()) return;
  const bool has_faces =
      std::ranges::any_of(AtRules(), [](const AtRulePtr& rule) { return rule->name == "font-face"; });
  if (has_faces || FontFaceSet::Find(*document_)) FontFaceSet::From(*document_).SetRules(AtRules());
}

const text::WebFonts& StyleEngine::GetWebFonts() const { return parts_->web_fonts; }

void StyleEngine::SetWebFaces(std::vector<text::WebFacePtr> faces) {
  parts_->web_fonts.faces = std::move(faces);
  ++parts_->web_fonts.version;
  parts_->font_units_are_stale |= std::exchange(parts_->web_fonts.has_given_units, false);
  if (parts_->client) parts_->client->StyleImageLoaded(Stage::kLayout);
}

StylePtr StyleEngine::StyleUnder(dom::Element& element, const ComputedStyle* parent, PseudoElement pseudo) {
  SelectorMatcher matcher(*document_);
  return parts_->resolver->ResolveUnrendered(*parts_->resolver->Match(element, matcher, nullptr), pseudo, parent);
}

bool StyleEngine::MatchesMedia(DomStringView query_list) const {
  if (dom::DocumentHost* host = document_->Host()) host->UpdateViewport();
  return MatchesMediaQueryList(query_list.ToUtf8(), parts_->viewport);
}

StylePtr StyleEngine::ComputedStyleOf(dom::Element& element, PseudoElement pseudo) {
  if (!element.IsConnected()) return nullptr;
  UpdateStyle();
  if (const ComputedStyle* style = StyleOf(element); parts_->client && style && !style->query_containers.empty())
    parts_->client->SettleContainers();
  if (const ComputedStyle* style = StyleOf(element, pseudo)) return style;

  // Nothing is kept inside `display: none`, so the way down from the nearest style is computed each time.
  std::vector<dom::Element*> unstyled;
  dom::Element* styled = &element;
  for (; styled && !StyleOf(*styled); styled = dom::flat_tree::ParentElement(*styled)) unstyled.push_back(styled);
  if (!styled) return nullptr;  // No slot shows it.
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
