#pragma once

#include <map>
#include <set>
#include <string>

#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

// What the pages of one context have leave to do. Nobody is ever prompted: only a DevTools client decides. An empty
// origin stands for all, and names are those of the Permissions API. https://w3c.github.io/permissions/
class Permissions {
 public:
  using State = proto::DeviceAnswer::Permission;

  void Set(const std::string& origin, const std::string& name, State state) { by_origin_[origin][name] = state; }
  // All others are denied.
  void GrantOnly(const std::string& origin, const std::set<std::string>& names) {
    by_origin_[origin] = {{"", proto::DeviceAnswer::DENIED}};
    for (const std::string& name : names) Set(origin, name, proto::DeviceAnswer::GRANTED);
  }
  void Reset() { by_origin_.clear(); }

  State Get(const std::string& origin, const std::string& name) const {
    for (const std::string& scope : {origin, std::string()}) {
      const auto states = by_origin_.find(scope);
      if (states == by_origin_.end()) continue;
      if (states->second.contains(name)) return states->second.at(name);
      if (states->second.contains("")) return states->second.at("");
    }
    return proto::DeviceAnswer::PROMPT;
  }

 private:
  std::map<std::string, std::map<std::string, State>> by_origin_;  // The empty name is for the rest.
};

}  // namespace bulkhead::browser
