#include "renderer_process/web/workers/worker_script.h"

#include "base/http/mime_type.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::web {

std::unique_ptr<loader::FetchHandle> FetchWorkerScript(loader::Fetcher& fetcher, const Url& url,
                                                       const WorkerOptions& options,
                                                       std::move_only_function<void(WorkerScriptResult)> done) {
  const WorkerType type = options.type;
  loader::Request request = {
      .url = url,
      .mode = loader::RequestMode::kSameOrigin,
      .credentials = type == WorkerType::kModule ? options.credentials : loader::CredentialsMode::kSameOrigin,
      .destination = loader::Destination::kScript,
      .is_worker = true};
  auto on_done = [url, type, done = std::move(done)](loader::FetchResult response) mutable {
    const std::string problem = ProblemWithScript(response, type);
    if (problem.empty()) {
      return done(WorkerScript{response->url, std::move(response->body),
                               ContentSecurityPolicy::AllIn(response->headers, response->url),
                               ReferrerPolicyOf(response->headers)});
    }
    done(std::unexpected("The worker script " + url.Href() + " could not be loaded: " + problem));
  };
  return fetcher.Start(std::move(request), {.on_done = std::move(on_done)});
}

std::string ProblemWithScript(const loader::FetchResult& response, WorkerType type) {
  if (!response) return response.error();
  if (!response->IsOk()) return "the status is " + std::to_string(response->status);
  if ((response->url.IsHttp() || type == WorkerType::kModule) && !IsJavaScriptMimeType(response->mime_type)) {
    return "its MIME type, '" + response->mime_type + "', is not JavaScript's";
  }
  return response->body.size() > DomString::kMaxLength ? "it is too long" : "";
}

}  // namespace bulkhead::web
