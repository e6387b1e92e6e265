#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/interfaces/url_parts.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/pair_iterator.h"
#include "renderer_process/bindings/pair_list.h"
#include "renderer_process/web/file_api/object_urls.h"
#include "renderer_process/web/url/dom_url.h"
#include "renderer_process/web/url/url_search_params.h"

namespace bulkhead::bindings {

struct SearchParamsInit {
  FormEntries entries;
};

bool FromV8(CallSite& site, Value value, SearchParamsInit& out) {
  if (value->IsObject()) return PairsFromV8(site, value, out.entries);
  std::string query;
  if (!value->IsUndefined() && !FromV8(site, value, query)) return false;
  out.entries = ParseFormUrlEncoded(std::string_view(query).substr(query.starts_with('?') ? 1 : 0));
  return true;
}

namespace {

using web::DomUrl;
using web::UrlSearchParams;

UrlSearchParams& NewSearchParams(SearchParamsInit init) { return *Make<UrlSearchParams>(std::move(init.entries)); }

// clang-format off
constexpr Interface kUrlInterfaces[] = {
    {"URL", kNoParent, kClass<DomUrl>, {
        Exposed(kEverywhere),
        Constructor<&DomUrl::Create>(),
        Static<&DomUrl::Parse>("parse"),
        Static<&DomUrl::CanParse>("canParse"),
        Static<web::CreateObjectUrl>("createObjectURL"),
        Static<web::RevokeObjectUrl>("revokeObjectURL"),
        Attribute<GetUrlPart<DomUrl, &Url::Href>, &DomUrl::SetHref>("href", kStringifier),
        Readonly<GetUrlOrigin<DomUrl>>("origin"),
        UrlPart<DomUrl, &Url::Protocol, &Url::SetProtocol>("protocol"),
        UrlPart<DomUrl, &Url::Username, &Url::SetUsername>("username"),
        UrlPart<DomUrl, &Url::Password, &Url::SetPassword>("password"),
        UrlPart<DomUrl, &Url::Host, &Url::SetHost>("host"),
        UrlPart<DomUrl, &Url::Hostname, &Url::SetHostname>("hostname"),
        UrlPart<DomUrl, &Url::Port, &Url::SetPort>("port"),
        UrlPart<DomUrl, &Url::Pathname, &Url::SetPathname>("pathname"),
        UrlPart<DomUrl, &Url::Search, &Url::SetSearch>("search"),
        Readonly<&DomUrl::SearchParams>("searchParams"),
        UrlPart<DomUrl, &Url::Hash, &Url::SetHash>("hash"),
        Method<GetUrlPart<DomUrl, &Url::Href>>("toJSON"),
    }},
    {"URLSearchParams", kNoParent, kClass<UrlSearchParams>, {
        Exposed(kEverywhere),
        Constructor<NewSearchParams>(),
        Readonly<&UrlSearchParams::Size>("size"),
        Method<&UrlSearchParams::Append>("append"),
        Method<&UrlSearchParams::Delete>("delete"),
        Method<&UrlSearchParams::Get>("get"),
        Method<&UrlSearchParams::GetAll>("getAll"),
        Method<&UrlSearchParams::Has>("has"),
        Method<&UrlSearchParams::Set>("set"),
        Method<&UrlSearchParams::Sort>("sort"),
        Method<&UrlSearchParams::ToString>("toString"),
        PairIterable<&UrlSearchParams::Entries>(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable UrlInterfaces() { return kUrlInterfaces; }

}  // namespace bulkhead::bindings
