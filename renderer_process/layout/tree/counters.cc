#include "renderer_process/layout/tree/counters.h"

#include <algorithm>
#include <climits>
#include <unordered_map>
#include <vector>

#include "renderer_process/dom/element.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/layout/tree/counter_text.h"

namespace bulkhead::layout {
namespace {

using ContentType = css::ContentItem::Type;

bool IsListOwner(const Box& box) {
  const dom::Node* node = box.IsPrincipal() ? box.GetNode() : nullptr;
  return dom::IsHtml(node, "ol"_name) || dom::IsHtml(node, "ul"_name) || dom::IsHtml(node, "menu"_name);
}

bool IsListItem(const Box& box) {
  return box.Kind() == BoxKind::kBlock && box.Style().display == css::Display::kListItem;
}

bool IsNumberedMarker(const Box& box) {
  const css::CounterStyle style = box.Style().list_style_type.style;
  return box.Pseudo() == css::PseudoElement::kMarker && box.Style().content.items.empty() &&
         box.FirstChild()->Kind() == BoxKind::kText && style != css::CounterStyle::kString;
}

int CountListItems(const Box& list) {
  int count = 0;
  for (const Box* box = list.FirstChild(); box;
       box = IsListOwner(*box) ? box->NextSkippingChildren(&list) : box->Next(&list)) {
    if (IsListItem(*box)) ++count;
  }
  return count;
}

class CounterWalk {
 public:
  void Visit(Box& box) {
    if (box.Kind() > BoxKind::kInline) return;
    ApplyProperties(box);
    if (box.Pseudo() != css::PseudoElement::kNone) FillContent(box);

    // A counter lasts to the end of the parent of the box that made it. A list's own ends with the list.
    const size_t inside = scopes_.size();
    if (IsListOwner(box)) StartList(box);
    for (Box& child : ChildrenOf(box)) Visit(child);
    for (; scopes_.size() > inside; scopes_.pop_back()) scopes_.back()->pop_back();
  }

 private:
  struct Counter {
    const Box* scope = nullptr;
    int value = 0;
    int list_step = 1;
  };
  using Nesting = std::vector<Counter>;  // The counters of one name, outermost first.

  static void Add(Counter& counter, int step) {
    counter.value = static_cast<int>(std::clamp<int64_t>(int64_t{counter.value} + step, INT_MIN, INT_MAX));
  }

  // https://drafts.csswg.org/css-lists-3/#instantiate-counter
  Counter& Instantiate(const Atom& name, const Box* scope, int value) {
    Nesting& nesting = counters_[name];
    if (nesting.empty() || nesting.back().scope != scope) {
      nesting.emplace_back();
      scopes_.push_back(&nesting);
    }
    return nesting.back() = {scope, value};
  }

  Counter& Innermost(const Atom& name, const Box& user) {
    Nesting& nesting = counters_[name];
    return nesting.empty() ? Instantiate(name, user.Parent(), 0) : nesting.back();
  }

  // https://html.spec.whatwg.org/#ordinal-value
  void StartList(const Box& list) {
    const dom::Element& element = *list.GetElement();
    const bool is_ordered = element.IsHtml("ol"_name);
    const bool reversed = is_ordered && element.Has("reversed"_name);
    std::optional<int> start = is_ordered ? html::ParseInteger(element.AttributeValue("start"_name)) : std::nullopt;
    if (!start && !reversed && Names(list.Style().counter_reset, "list-item"_name)) return;
    Counter& counter = Instantiate("list-item"_name, &list, start ? *start : reversed ? CountListItems(list) : 1);
    counter.list_step = reversed ? -1 : 1;
    Add(counter, -counter.list_step);
  }

  static bool Names(const css::SharedList<css::CounterChange>& changes, const Atom& name) {
    return std::ranges::contains(changes, name, &css::CounterChange::name);
  }

  void ApplyProperties(const Box& box) {
    const css::ComputedStyle& style = box.Style();
    for (const css::CounterChange& change : style.counter_reset) Instantiate(change.name, box.Parent(), change.value);
    for (const css::CounterChange& change : style.counter_increment) Add(Innermost(change.name, box), change.value);
    if (IsListItem(box) && !Names(style.counter_increment, "list-item"_name)) {
      Counter& counter = Innermost("list-item"_name, box);
      Add(counter, counter.list_step);
      if (dom::IsHtml(box.GetNode(), "li"_name)) {
        counter.value = html::ParseInteger(box.GetElement()->AttributeValue("value"_name)).value_or(counter.value);
      }
    }
    for (const css::CounterChange& change : style.counter_set) Innermost(change.name, box).value = change.value;
  }

  void FillContent(Box& pseudo) {
    if (IsNumberedMarker(pseudo)) {
      const int value = Innermost("list-item"_name, pseudo).value;
      return pseudo.FirstChild()->SetGeneratedText(CounterText(value, pseudo.Style().list_style_type.style) + u". ");
    }
    Box* leaf = &pseudo;
    for (const css::ContentItem& item : pseudo.Style().content.items) {
      do leaf = leaf->Next(&pseudo);
      while (leaf && (leaf->FirstChild() || leaf->Parent()->Pseudo() == css::PseudoElement::kFirstLetter));
      if (!leaf) return;
      if (item.type == ContentType::kCounter || item.type == ContentType::kCounters) {
        leaf->SetGeneratedText(CountersText(item, pseudo));
      } else if (item.type >= ContentType::kOpenQuote) {
        leaf->SetGeneratedText(QuoteText(item.type, pseudo.Style().quotes));
      }
    }
  }

  std::u16string CountersText(const css::ContentItem& item, const Box& user) {
    const Counter& innermost = Innermost(item.name, user);
    if (item.type == ContentType::kCounter) return CounterText(innermost.value, item.style);
    std::u16string text;
    for (const Counter& counter : counters_[item.name]) {
      text += CounterText(counter.value, item.style);
      if (&counter != &innermost) text += item.text.ToUtf16();
    }
    return text;
  }

  // https://drafts.csswg.org/css-content-3/#quote-values
  std::u16string QuoteText(ContentType type, const css::Quotes& quotes) {
    const bool opens = type == ContentType::kOpenQuote || type == ContentType::kNoOpenQuote;
    if (!opens && quote_depth_ == 0) return u"";
    const size_t depth = opens ? quote_depth_++ : --quote_depth_;
    if (type == ContentType::kNoOpenQuote || type == ContentType::kNoCloseQuote) return u"";
    if (quotes.is_auto) return depth == 0 ? (opens ? u"“" : u"”") : (opens ? u"‘" : u"’");
    if (quotes.marks.size() < 2) return u"";
    return quotes.marks[std::min(depth * 2, quotes.marks.size() - 2) + (opens ? 0 : 1)].ToUtf16();
  }

  std::unordered_map<Atom, Nesting> counters_;
  std::vector<Nesting*> scopes_;  // The live counters, in the order in which they were made.
  size_t quote_depth_ = 0;
};

}  // namespace

bool ShowsCounters(const Box& box) {
  if (box.Pseudo() == css::PseudoElement::kNone) return false;
  return IsNumberedMarker(box) || std::ranges::any_of(box.Style().content.items, [](const css::ContentItem& item) {
           return item.type == ContentType::kCounter || item.type == ContentType::kCounters ||
                  item.type >= ContentType::kOpenQuote;
         });
}

bool ChangesCounters(const Box& box) {
  const css::ComputedStyle& style = box.Style();
  return IsListItem(box) || !style.counter_reset.empty() || !style.counter_increment.empty() ||
         !style.counter_set.empty();
}

void UpdateCounters(Box& viewport) { CounterWalk().Visit(viewport); }

}  // namespace bulkhead::layout
