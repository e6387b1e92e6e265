#include "renderer_process/bindings/call_site.h"

#include <format>

#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/realm.h"

namespace bulkhead::bindings {

Realm& CallSite::GetRealm() const { return Realm::Current(isolate_); }

bool CallSite::HasFlag(MemberFlags flag) const {
  return info_ && IsolateData::From(isolate_).MemberOf(*info_).spec.flags & flag;
}

bool CallSite::Throw(const DomError& error) const {
  const std::string message = error.message.empty() ? std::string(error.Name()) : error.message.ToUtf8();
  GetRealm().Throw(GetRealm().NewError(DomError(error.kind, MessagePrefix() + message)));
  return false;
}

bool CallSite::ThrowTypeError(std::string_view message) const { return Throw(DomError(DomError::kTypeError, message)); }

bool CallSite::ThrowNotOfType(std::string_view type) const {
  if (arguments_read_ == 0) return ThrowTypeError(std::format("The value is not of type '{}'.", type));
  return ThrowTypeError(std::format("parameter {} is not of type '{}'.", arguments_read_, type));
}

bool CallSite::ThrowTooFewArguments(int required) const {
  return ThrowTypeError(
      std::format("{} argument{} required, but only {} present.", required, required == 1 ? "" : "s", info_->Length()));
}

// The wording is Chromium's, which people know and search for.
std::string CallSite::MessagePrefix() const {
  if (!info_) return {};
  const InstalledMember& member = IsolateData::From(isolate_).MemberOf(*info_);
  const char* owner = member.interface->name;
  if (member.spec.kind == MemberSpec::Kind::kConstructor) return std::format("Failed to construct '{}': ", owner);
  if (member.spec.kind != MemberSpec::Kind::kAttribute) {
    return std::format("Failed to execute '{}' on '{}': ", member.spec.name, owner);
  }
  if (info_->Length() == 0) return std::format("Failed to read the '{}' property from '{}': ", member.spec.name, owner);
  return std::format("Failed to set the '{}' property on '{}': ", member.spec.name, owner);
}

}  // namespace bulkhead::bindings
