#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <string>

#include "base/url/origin.h"
#include "base/url/url.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::web {

enum class WorkerType : bool { kClassic, kModule };

// https://html.spec.whatwg.org/multipage/workers.html#workeroptions
struct WorkerOptions {
  loader::CredentialsMode credentials = loader::CredentialsMode::kSameOrigin;
  std::string name = {};
  WorkerType type = WorkerType::kClassic;
};

struct WorkerScript {
  Url url;  // After redirects.
  std::string source;
  PolicyList policies = {};
  std::optional<ReferrerPolicy> referrer_policy = {};
};

// The error is a sentence for the console.
using WorkerScriptResult = std::expected<WorkerScript, std::string>;

// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-worker-script
[[nodiscard]] std::unique_ptr<loader::FetchHandle> FetchWorkerScript(
    loader::Fetcher& fetcher, const Url& url, const WorkerOptions& options,
    std::move_only_function<void(WorkerScriptResult)> done);

// What is wrong with a response that should be a worker's script. Empty if nothing is.
std::string ProblemWithScript(const loader::FetchResult& response, WorkerType type);

}  // namespace bulkhead::web
