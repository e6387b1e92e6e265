// Rows for the parts of a URL, such as `pathname`, on any class that has GetUrl() and SetUrl().
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/url/origin.h"
#include "base/url/url.h"
#include "renderer_process/bindings/members.h"

namespace bulkhead::bindings {

template <typename Owner, auto kGet>
std::string GetUrlPart(Owner& owner) {
  return std::string((owner.GetUrl().*kGet)());
}

template <typename Owner, auto kSet>
void SetUrlPart(Owner& owner, std::string_view value) {
  Url url = owner.GetUrl();
  (url.*kSet)(value);
  owner.SetUrl(std::move(url));
}

template <typename Owner>
std::string GetUrlOrigin(Owner& owner) {
  return Origin::Of(owner.GetUrl()).Serialize();
}

template <typename Owner, auto kGet, auto kSet>
constexpr MemberSpec UrlPart(const char* name, MemberFlags flags = kNoFlags) {
  return Attribute<GetUrlPart<Owner, kGet>, SetUrlPart<Owner, kSet>>(name, flags);
}

}  // namespace bulkhead::bindings
