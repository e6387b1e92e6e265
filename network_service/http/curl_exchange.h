#pragma once

#include <curl/curl.h>

#include <functional>
#include <memory>

#include "network_service/http/resend_guard.h"
#include "network_service/http/route.h"
#include "network_service/http/transfer.h"

namespace bulkhead::network {

class ConnectionPool;

// Sends `request` over HTTP/1.1 or HTTP/2.
std::unique_ptr<Transfer> StartHttpTransfer(ConnectionPool& pool, const HttpRequest& request, const Route& route,
                                            TransferClient& client);

// One libcurl easy handle. The pool shares it with the Transfer, which may go away inside one of its callbacks.
class CurlExchange {
 public:
  CurlExchange(const HttpRequest& request, const Route& route, TransferClient& client);
  ~CurlExchange();
  CurlExchange(const CurlExchange&) = delete;
  CurlExchange& operator=(const CurlExchange&) = delete;

  CURL* Handle() const { return handle_; }
  // Its client then talks on the connection, for as long as the pool keeps the handle.
  bool OnlyConnects() const { return only_connects_; }
  void ForgetClient() { client_ = nullptr; }
  void Finish(CURLcode result);

 private:
  void SetMethodAndBody(const std::string& method);
  void WatchSending(const HttpRequest& request);
  void SetHeaders(const HttpHeaders& headers);
  void SetRoute(const Url& url, const Route& route);
  void OnHeaderLine(std::string_view line);

  CURL* const handle_ = curl_easy_init();
  curl_slist* headers_ = nullptr;
  curl_slist* connect_to_ = nullptr;
  std::shared_ptr<const std::string> body_;
  TransferClient* client_;
  bool only_connects_;
  std::function<void(uint64_t)> on_sent_;
  curl_off_t bytes_sent_ = 0;
  ResendGuard resend_guard_;
  HttpResponseHead head_;
  bool head_sent_ = false;
};

}  // namespace bulkhead::network
