#include "network_service/http/curl_exchange.h"

#include <openssl/ssl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "base/ascii.h"
#include "base/url/origin.h"
#include "network_service/http/connection_info.h"
#include "network_service/http/connection_pool.h"
#include "network_service/http/net_errors.h"

namespace bulkhead::network {
namespace {

class HttpTransfer final : public Transfer {
 public:
  HttpTransfer(ConnectionPool& pool, std::shared_ptr<CurlExchange> exchange)
      : pool_(pool), exchange_(std::move(exchange)) {
    pool_.Add(exchange_);
  }
  ~HttpTransfer() override {
    exchange_->ForgetClient();
    pool_.Remove(std::move(exchange_));
  }
  void Resume() override { pool_.Resume(exchange_); }
  proto::Connection DescribeConnection() const override { return ConnectionOf(exchange_->Handle(), start_); }

 private:
  ConnectionPool& pool_;
  const TimeTicks start_ = Clock::now();
  std::shared_ptr<CurlExchange> exchange_;
};

std::string QueryOf(const Url& url) { return url.Query() ? '?' + *url.Query() : ""; }

// https://www.rfc-editor.org/rfc/rfc9110#name-idempotent-methods
bool IsIdempotent(std::string_view method) {
  return method == "GET" || method == "HEAD" || method == "OPTIONS" || method == "PUT" || method == "DELETE";
}

// libcurl's built-in path is its package's own bundle. A hashed folder is also quicker: OpenSSL opens only the root
// that it needs. Red Hat's systems keep a single file instead.
void UseSystemTrustStore(CURL* handle) {
  static constexpr const char* kRedHatBundle = "/etc/pki/tls/certs/ca-bundle.crt";
  static const bool has_bundle = access(kRedHatBundle, R_OK) == 0;
  const char* file = std::getenv("SSL_CERT_FILE");
  const char* folder = std::getenv("SSL_CERT_DIR");
  curl_easy_setopt(handle, CURLOPT_CAINFO, file ? file : has_bundle ? kRedHatBundle : nullptr);
  curl_easy_setopt(handle, CURLOPT_CAPATH, folder ? folder : "/etc/ssl/certs");
}

// Many servers end a body by closing, with no TLS alert, which OpenSSL takes for an error and browsers do not. A body
// that has a length, or chunks, is still known to be cut short.
void AllowAbruptTlsClose(CURL* handle) {
  const curl_ssl_ctx_callback set_up = [](CURL*, void* context, void*) {
    SSL_CTX_set_options(static_cast<SSL_CTX*>(context), SSL_OP_IGNORE_UNEXPECTED_EOF);
    return CURLE_OK;
  };
  curl_easy_setopt(handle, CURLOPT_SSL_CTX_FUNCTION, set_up);
}

}  // namespace

std::unique_ptr<Transfer> StartHttpTransfer(ConnectionPool& pool, const HttpRequest& request, const Route& route,
                                            TransferClient& client) {
  return std::make_unique<HttpTransfer>(pool, std::make_shared<CurlExchange>(request, route, client));
}

CurlExchange::CurlExchange(const HttpRequest& request, const Route& route, TransferClient& client)
    : body_(request.body), client_(&client), only_connects_(request.is_websocket) {
  const curl_write_callback on_header = [](char* line, size_t, size_t size, void* self) {
    static_cast<CurlExchange*>(self)->OnHeaderLine({line, size});
    return size;
  };
  const curl_write_callback on_data = [](char* bytes, size_t, size_t size, void* self) -> size_t {
    // Bytes that nobody wants are taken all the same, so that a redirect's connection can be used again.
    TransferClient* receiver = static_cast<CurlExchange*>(self)->client_;
    return !receiver || receiver->OnData({bytes, size}) ? size : CURL_WRITEFUNC_PAUSE;
  };
  curl_easy_setopt(handle_, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(handle_, CURLOPT_HEADERDATA, this);
  curl_easy_setopt(handle_, CURLOPT_WRITEFUNCTION, on_data);
  curl_easy_setopt(handle_, CURLOPT_WRITEDATA, this);
  curl_easy_setopt(handle_, CURLOPT_BUFFERSIZE, 256L * 1024);
  curl_easy_setopt(handle_, CURLOPT_NOSIGNAL, 1L);
  // Our libcurl lacks Brotli, and would inflate without limit while paused. ContentDecoder does it.
  curl_easy_setopt(handle_, CURLOPT_HTTP_CONTENT_DECODING, 0L);
  SetRoute(request.url, route);
  curl_easy_setopt(handle_, CURLOPT_SSL_VERIFYPEER, request.ignores_certificate_errors ? 0L : 1L);
  curl_easy_setopt(handle_, CURLOPT_SSL_VERIFYHOST, request.ignores_certificate_errors ? 0L : 2L);
  SetMethodAndBody(request.method);
  SetHeaders(request.headers);
  WatchSending(request);
  if (only_connects_) {
    curl_easy_setopt(handle_, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(handle_, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
    curl_easy_setopt(handle_, CURLOPT_HTTPPROXYTUNNEL, 1L);
  }
}

CurlExchange::~CurlExchange() {
  curl_easy_cleanup(handle_);
  curl_slist_free_all(headers_);
  curl_slist_free_all(connect_to_);
}

void CurlExchange::SetRoute(const Url& url, const Route& route) {
  // libcurl would send a URL's password at once, to a server that has not asked.
  curl_easy_setopt(handle_, CURLOPT_URL, (Origin::Of(url).Serialize() + url.Pathname() + QueryOf(url)).c_str());
  curl_easy_setopt(handle_, CURLOPT_PATH_AS_IS, 1L);
  if (const auto& target = route.target) {
    const std::string rule = "::" + target->host + ':' + std::to_string(target->port.value_or(url.EffectivePort()));
    connect_to_ = curl_slist_append(nullptr, rule.c_str());
    curl_easy_setopt(handle_, CURLOPT_CONNECT_TO, connect_to_);
  }
  if (route.proxy) {
    curl_easy_setopt(handle_, CURLOPT_PROXY, route.proxy->c_str());
    curl_easy_setopt(handle_, CURLOPT_NOPROXY, "");
  }
  if (route.proxy_credentials) {
    const size_t colon = route.proxy_credentials->find(':');
    curl_easy_setopt(handle_, CURLOPT_PROXYUSERNAME, route.proxy_credentials->substr(0, colon).c_str());
    curl_easy_setopt(handle_, CURLOPT_PROXYPASSWORD, route.proxy_credentials->substr(colon + 1).c_str());
  }
  curl_easy_setopt(handle_, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  if (url.Scheme() == "https") {
    UseSystemTrustStore(handle_);
    AllowAbruptTlsClose(handle_);
    curl_easy_setopt(handle_, CURLOPT_PIPEWAIT, 1L);  // The connection that is being made may speak HTTP/2.
  }
}

void CurlExchange::SetMethodAndBody(const std::string& method) {
  if (method == "HEAD") {
    curl_easy_setopt(handle_, CURLOPT_NOBODY, 1L);
  } else if (method != "GET") {
    curl_easy_setopt(handle_, CURLOPT_CUSTOMREQUEST, method.c_str());
  }
  if (body_ || method == "POST" || method == "PUT") {
    curl_easy_setopt(handle_, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body_ ? body_->size() : 0));
    curl_easy_setopt(handle_, CURLOPT_POSTFIELDS, body_ ? body_->data() : "");
  }
}

void CurlExchange::WatchSending(const HttpRequest& request) {
  if (!IsIdempotent(request.method)) {
    const curl_prereq_callback before_sending = [](void* self, char*, char*, int, int) {
      auto& exchange = *static_cast<CurlExchange*>(self);
      return exchange.resend_guard_.MaySend(exchange.handle_) ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
    };
    curl_easy_setopt(handle_, CURLOPT_PREREQFUNCTION, before_sending);
    curl_easy_setopt(handle_, CURLOPT_PREREQDATA, this);
  }
  if (!request.on_sent) return;
  on_sent_ = request.on_sent;
  const curl_xferinfo_callback on_progress = [](void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t sent) {
    auto& exchange = *static_cast<CurlExchange*>(self);
    if (exchange.client_ && std::exchange(exchange.bytes_sent_, sent) < sent) exchange.on_sent_(sent);
    return 0;
  };
  curl_easy_setopt(handle_, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(handle_, CURLOPT_XFERINFODATA, this);
  curl_easy_setopt(handle_, CURLOPT_NOPROGRESS, 0L);
}

// To libcurl "Name:" removes a header that it would add by itself, and "Name;" sends an empty one.
void CurlExchange::SetHeaders(const HttpHeaders& headers) {
  // Appending walks the list that it is given, so that is only ever its end.
  curl_slist* last = headers_ = curl_slist_append(nullptr, "Expect:");
  if (!headers.Has("Content-Type")) last = curl_slist_append(last, "Content-Type:")->next;
  for (const auto& [name, value] : headers) {
    std::string line = name;
    last = curl_slist_append(last, line.append(value.empty() ? ";" : ": ").append(value).c_str())->next;
  }
  curl_easy_setopt(handle_, CURLOPT_HTTPHEADER, headers_);
}

void CurlExchange::OnHeaderLine(std::string_view line) {
  if (head_sent_) return;  // A trailer.
  line = Trim(line, kHttpWhitespace);
  if (head_.status == 0) {
    // "HTTP/1.1 404 Not Found"
    TakeUntil(line, " ");
    line = Trim(line, " ");
    head_.status = static_cast<int>(std::strtol(std::string(TakeUntil(line, " ")).c_str(), nullptr, 10));
    head_.status_text = Trim(line, " ");
  } else if (!line.empty()) {
    const std::string_view name = Trim(TakeUntil(line, ":"), kHttpWhitespace);
    if (!line.empty() && IsHttpToken(name)) head_.headers.Append(name, Trim(line.substr(1), kHttpWhitespace));
  } else if (head_.status < 200) {
    head_ = {};  // The real response follows.
  } else {
    head_sent_ = true;
    resend_guard_.Release();
    if (client_) client_->OnHead(std::move(head_));
  }
}

void CurlExchange::Finish(CURLcode result) {
  resend_guard_.Release();
  if (result == CURLE_OK && !head_sent_ && !only_connects_) result = CURLE_WEIRD_SERVER_REPLY;
  if (client_) client_->OnEnd(result == CURLE_OK ? "" : DescribeCurlError(handle_, result));
}

}  // namespace bulkhead::network
