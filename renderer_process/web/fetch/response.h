#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "renderer_process/loader/fetcher.h"
#include "renderer_process/web/fetch/body_owner.h"

namespace bulkhead::web {

struct ResponseInit {
  std::optional<HeadersInit> headers = {};
  uint16_t status = 200;
  DomString status_text = {};
};

// https://fetch.spec.whatwg.org/#response-class
class Response final : public BodyOwner {
 public:
  // What a response says, apart from its headers and body.
  struct Summary {
    std::string_view type = "default";
    std::string url = {};
    bool redirected = false;
    uint16_t status = 0;
    DomString status_text = {};
  };

  static DomResult<Response*> Create(std::optional<Nullable<BodyOrStreamInit>> body, const ResponseInit& init);
  static DomResult<Response*> WithBody(std::optional<ExtractedBody> body, const ResponseInit& init);
  static Response& Error();
  static DomResult<Response*> Redirect(ScriptRealm& realm, const std::string& url, std::optional<uint16_t> status);
  // `body` is dropped if the response can have none.
  static Response& FromNetwork(const loader::Response& response, Body* body);
  Response(Summary summary, Headers& headers, Contents contents = {})
      : BodyOwner(headers, contents), summary_(std::move(summary)) {}

  std::string_view InterfaceName() const override { return "Response"; }

  std::string_view Type() const { return summary_.type; }
  const std::string& Href() const { return summary_.url; }
  bool Redirected() const { return summary_.redirected; }
  uint16_t Status() const { return summary_.status; }
  bool Ok() const { return Status() >= 200 && Status() <= 299; }
  const DomString& StatusText() const { return summary_.status_text; }
  DomResult<Response*> Clone();

 private:
  Summary summary_;
};

}  // namespace bulkhead::web
