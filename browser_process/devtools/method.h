#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "browser_process/devtools/call.h"

// A protocol method is a plain function. Its row in a domain's table names its parameters, and their types come from
// its signature:
//
//   void Navigate(Session& session, Call call, const std::string& url, const std::optional<std::string>& frame_id);
//   PageMethod("Page.navigate", Navigate, {"url", "frameId"})
namespace bulkhead::browser::devtools {

class Session;

struct Method {
  std::string_view name;
  bool needs_page;
  std::function<void(Session&, Call, const json::object& params)> run;
};
using Domain = std::vector<Method>;

Domain BrowserDomain();
Domain DomDomain();
Domain EmulationDomain();
Domain FetchDomain();
Domain InputDomain();
Domain IoDomain();
Domain NetworkDomain();
Domain PageDomain();
Domain PermissionsDomain();
Domain PrintingDomain();
Domain RuntimeDomain();
Domain StorageDomain();
Domain TargetDomain();
Domain TracingDomain();
Domain WindowsDomain();

// Each returns false if `value`, which is null when absent, is not of the type.
bool ReadParam(const json::value* value, bool& out);
bool ReadParam(const json::value* value, int& out);
bool ReadParam(const json::value* value, double& out);
bool ReadParam(const json::value* value, std::string& out);
bool ReadParam(const json::value* value, json::array& out);
bool ReadParam(const json::value* value, json::object& out);
template <typename T>
bool ReadParam(const json::value* value, std::optional<T>& out) {
  return !value || ReadParam(value, out.emplace());
}

// For the members of an object among the parameters. An absent one keeps what `out` has.
template <typename T>
bool ReadMember(const json::value& object, std::string_view name, T& out) {
  return object.is_object() && (!object.get_object().contains(name) || ReadParam(&object.at(name), out));
}

// For a method that any session has.
template <typename... Params>
Method AnyMethod(std::string_view name, void (*handler)(Session&, Call, Params...),
                 std::array<std::string_view, sizeof...(Params)> param_names = {}) {
  return {name, false, [handler, param_names](Session& session, Call call, const json::object& params) {
            std::tuple<std::decay_t<Params>...> values;
            std::apply(
                [&](auto&... value) {
                  size_t index = 0;
                  if ((ReadParam(params.if_contains(param_names[index++]), value) && ...)) {
                    return handler(session, std::move(call), value...);
                  }
                  call.Fail(
                      "Invalid parameters: " + std::string(param_names[index - 1]) + " is missing or of the wrong type",
                      kInvalidParams);
                },
                values);
          }};
}

// For one that only a session with a page has.
template <typename... Params>
Method PageMethod(std::string_view name, void (*handler)(Session&, Call, Params...),
                  std::array<std::string_view, sizeof...(Params)> param_names = {}) {
  Method method = AnyMethod(name, handler, param_names);
  method.needs_page = true;
  return method;
}

}  // namespace bulkhead::browser::devtools
