// https://drafts.csswg.org/css-font-loading/

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/pair_iterator.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/web/font_loading.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::FontFaceDescriptors& out) {
  Dictionary dictionary(site, value);
  for (size_t index = 1; index < out.values.size(); ++index)
    dictionary.Read(css::FontDescriptors()[index].attribute, out.values[index]);
  return dictionary.Ok();
}

namespace {

using css::FontFace;
using css::FontFaceSet;

template <size_t kIndex>
const std::string& GetDescriptor(FontFace& face) {
  return face.Descriptor(kIndex);
}

template <size_t kIndex>
DomResult<void> SetDescriptor(FontFace& face, const std::string& text) {
  return face.SetDescriptor(kIndex, text);
}

void AddFontDescriptors(TemplateBuilder& builder) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    (builder.Add(Attribute<GetDescriptor<kIndex>, SetDescriptor<kIndex>>(css::FontDescriptors()[kIndex].attribute)),
     ...);
  }(std::make_index_sequence<css::kFontDescriptorCount>());
}

uint32_t FaceCount(FontFaceSet& set) { return set.Faces().size(); }

// As in a Set, each is its own key.
std::vector<std::pair<FontFace*, FontFace*>> FaceEntries(FontFaceSet& set) {
  std::vector<std::pair<FontFace*, FontFace*>> entries;
  for (FontFace* face : set.Faces()) entries.emplace_back(face, face);
  return entries;
}

// clang-format off
constexpr Interface kFontInterfaces[] = {
    {"FontFace", kNoParent, kClass<FontFace>, {
        Constructor<web::NewFontFace>(),
        Special(AddFontDescriptors),
        Readonly<&FontFace::StatusName>("status"),
        Readonly<web::FontFaceLoaded>("loaded"),
        Method<web::LoadFontFace>("load"),
    }},
    {"FontFaceSet", "EventTarget", kClass<FontFaceSet>, {
        Readonly<FaceCount>("size"),
        Method<&FontFaceSet::Add>("add"),
        Method<&FontFaceSet::Delete>("delete"),
        Method<&FontFaceSet::Clear>("clear"),
        Method<&FontFaceSet::Has>("has"),
        SetLike<FaceEntries>(),
        Method<web::LoadFonts>("load"),
        Method<web::CheckFonts>("check"),
        Readonly<web::FontsReady>("ready"),
        Readonly<web::FontsStatus>("status"),
        EventHandler("onloading"),
        EventHandler("onloadingdone"),
        EventHandler("onloadingerror"),
    }},
    {"FontFaceSetLoadEvent", "Event", kClass<css::FontFaceSetLoadEvent>, {
        Frozen<&css::FontFaceSetLoadEvent::Faces>("fontfaces"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable FontInterfaces() { return kFontInterfaces; }

void AddDocumentFonts(TemplateBuilder& builder) { builder.Add(Readonly<web::FontsOf>("fonts")); }

}  // namespace bulkhead::bindings
