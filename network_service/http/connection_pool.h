#pragma once

#include <curl/curl.h>

#include <map>
#include <memory>
#include <optional>

#include "base/io_pump.h"
#include "base/time.h"
#include "base/weak_ptr.h"

namespace bulkhead::network {

class CurlExchange;

// libcurl's multi interface, driven by this thread's I/O loop. It keeps connections open and shares them.
// https://curl.se/libcurl/c/libcurl-multi.html
class ConnectionPool {
 public:
  // Chromium's limits, which servers have come to expect. To libcurl, a proxy is the host of all that goes through it.
  static constexpr long kConnectionsPerHost = 6;
  static constexpr long kConnectionsPerProxy = 128;

  explicit ConnectionPool(long connections_per_host = kConnectionsPerHost);
  ~ConnectionPool();
  ConnectionPool(const ConnectionPool&) = delete;
  ConnectionPool& operator=(const ConnectionPool&) = delete;

  // libcurl forbids these from inside its own callbacks, so each takes effect in a task of its own.
  void Add(std::shared_ptr<CurlExchange> exchange);
  void Resume(std::shared_ptr<CurlExchange> exchange);
  void Remove(std::shared_ptr<CurlExchange> exchange);

 private:
  void WatchSocket(curl_socket_t socket, int what);
  void SetTimer(long milliseconds);
  void ScheduleTimer();
  void Act(curl_socket_t socket, int event);

  CURLM* multi_;
  std::map<CURL*, std::shared_ptr<CurlExchange>> exchanges_;
  std::map<curl_socket_t, FdWatcher> watchers_;
  std::optional<TimeTicks> deadline_;   // When libcurl wants to be called.
  std::optional<TimeTicks> scheduled_;  // When our earliest delayed task runs.
  WeakPtrFactory<ConnectionPool> weak_factory_{this};
};

}  // namespace bulkhead::network
