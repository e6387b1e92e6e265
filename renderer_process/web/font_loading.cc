#include "renderer_process/web/font_loading.h"

#include <algorithm>

#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::web {
namespace {

using FaceStatus = css::FontFace::Status;

// Settles when all its faces have loaded, or one has failed: with the one face, or with an array of them.
class FacesPromise final : public css::FontObserver {
 public:
  static FacesPromise& For(ScriptRealm& realm, const std::vector<css::FontFace*>& faces, bool as_array) {
    auto* self = Make<FacesPromise>(realm.NewPromise(), faces, as_array);
    for (css::FontFace* face : faces) {
      if (face->GetStatus() <= FaceStatus::kLoading) face->AddObserver(*self);
    }
    self->OnSettled();
    return *self;
  }

  FacesPromise(Promise& promise, const std::vector<css::FontFace*>& faces, bool as_array)
      : promise_(&promise), faces_(faces.begin(), faces.end()), as_array_(as_array) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(promise_);
    TraceAll(visitor, faces_);
  }

  Promise& GetPromise() const { return *promise_; }

  void OnSettled() override {
    ScriptRealm& realm = promise_->GetRealm();
    for (const css::FontFace* face : faces_) {
      if (face->GetStatus() == FaceStatus::kError) return promise_->Reject(realm.NewError(face->Error()));
    }
    if (std::ranges::any_of(faces_, [](const css::FontFace* face) { return face->GetStatus() != FaceStatus::kLoaded; }))
      return;
    RootedVector<ScriptValue> values;
    for (css::FontFace* face : faces_) values.push_back(&realm.NewValue(*face));
    promise_->Resolve(as_array_ ? realm.NewArray(std::vector<ScriptValue*>(values.begin(), values.end())) : *values[0]);
  }

 private:
  Member<Promise> promise_;
  std::vector<Member<css::FontFace>> faces_;
  bool as_array_;
};

struct ReadyPromise final : css::FontObserver {
  ReadyPromise(Promise& given, css::FontFaceSet& fonts) : promise(&given), set(&fonts) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(promise);
    visitor->Trace(set);
  }
  void OnSettled() override { promise->Resolve(promise->GetRealm().NewValue(*set)); }

  Member<Promise> promise;
  Member<css::FontFaceSet> set;
};

}  // namespace

// What is wrong with it shows in its status, and is not thrown.
// https://drafts.csswg.org/css-font-loading/#font-face-constructor
css::FontFace& NewFontFace(ScriptRealm& realm, const std::string& family,
                           std::variant<BufferSource, std::string> source, const FontFaceDescriptors& descriptors) {
  dom::Document& document = realm.GetDocument();
  css::FontFace& face = *Make<css::FontFace>(document);
  for (size_t index = 0; index < descriptors.values.size(); ++index) {
    const std::optional<std::string> value = index == 0 ? family : descriptors.values[index];
    if (const DomResult<void> set = value ? face.SetDescriptor(index, *value) : DomResult<void>(); !set)
      face.Refuse(set.error());
  }
  if (auto* bytes = std::get_if<BufferSource>(&source)) {
    face.LoadFromBytes(bytes->Take());
  } else if (auto sources =
                 css::ParseFontSources(css::TokenList(std::get<std::string>(source)).Stream(), &document.BaseUrl())) {
    face.SetSources(*std::move(sources));
  } else {
    face.Refuse({DomError::kSyntax, "'" + std::get<std::string>(source) + "' is not a valid source for a font."});
  }
  return face;
}

Promise& FontFaceLoaded(css::FontFace& face, ScriptRealm& realm) {
  if (!face.ScriptState()) face.ScriptState() = &FacesPromise::For(realm, {&face}, /*as_array=*/false);
  return static_cast<FacesPromise&>(*face.ScriptState()).GetPromise();
}

Promise& LoadFontFace(css::FontFace& face, ScriptRealm& realm) {
  face.Load();
  return FontFaceLoaded(face, realm);
}

css::FontFaceSet& FontsOf(dom::Document& document) {
  css::FontFaceSet& set = css::FontFaceSet::From(document);
  if (html::HtmlDocument::Of(document).ReadyState() == "complete") set.DidLoadDocument();
  return set;
}

Promise& FontsReady(css::FontFaceSet& set, ScriptRealm& realm) {
  auto* ready = static_cast<ReadyPromise*>(set.ScriptState().Get());
  if (ready && !ready->promise->IsPending()) set.LoadFacesInUse();
  if (!ready || (!ready->promise->IsPending() && set.IsLoading())) {
    set.ScriptState() = ready = Make<ReadyPromise>(realm.NewPromise(), set);
    set.WhenReady(*ready);
  }
  return *ready->promise;
}

std::string_view FontsStatus(css::FontFaceSet& set) { return set.IsLoading() ? "loading" : "loaded"; }

DomResult<Promise*> LoadFonts(css::FontFaceSet& set, ScriptRealm& realm, const std::string& font,
                              const std::optional<DomString>& text) {
  return set.FacesFor(font, text.value_or(" ")).transform([&](const std::vector<css::FontFace*>& faces) {
    std::ranges::for_each(faces, &css::FontFace::Load);
    return &FacesPromise::For(realm, faces, /*as_array=*/true).GetPromise();
  });
}

DomResult<bool> CheckFonts(css::FontFaceSet& set, const std::string& font, const std::optional<DomString>& text) {
  return set.FacesFor(font, text.value_or(" ")).transform([](const std::vector<css::FontFace*>& faces) {
    return std::ranges::all_of(faces,
                               [](const css::FontFace* face) { return face->GetStatus() == FaceStatus::kLoaded; });
  });
}

}  // namespace bulkhead::web
