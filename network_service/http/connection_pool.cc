#include "network_service/http/connection_pool.h"

#include "base/message_loop.h"
#include "network_service/http/curl_exchange.h"

namespace bulkhead::network {

ConnectionPool::ConnectionPool(long connections_per_host) : multi_(curl_multi_init()) {
  const curl_socket_callback on_socket = [](CURL*, curl_socket_t socket, int what, void* self, void*) {
    static_cast<ConnectionPool*>(self)->WatchSocket(socket, what);
    return 0;
  };
  const curl_multi_timer_callback on_timer = [](CURLM*, long milliseconds, void* self) {
    static_cast<ConnectionPool*>(self)->SetTimer(milliseconds);
    return 0;
  };
  curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, on_socket);
  curl_multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
  curl_multi_setopt(multi_, CURLMOPT_TIMERFUNCTION, on_timer);
  curl_multi_setopt(multi_, CURLMOPT_TIMERDATA, this);
  curl_multi_setopt(multi_, CURLMOPT_MAX_HOST_CONNECTIONS, connections_per_host);
  curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS, 256L);
}

ConnectionPool::~ConnectionPool() {
  for (const auto& [handle, exchange] : exchanges_) curl_multi_remove_handle(multi_, handle);
  curl_multi_cleanup(multi_);
}

void ConnectionPool::Add(std::shared_ptr<CurlExchange> exchange) {
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this, exchange = std::move(exchange)] {
    // There is no multi handle if descriptors had run out.
    if (curl_multi_add_handle(multi_, exchange->Handle()) != CURLM_OK) return exchange->Finish(CURLE_OUT_OF_MEMORY);
    exchanges_[exchange->Handle()] = exchange;
    Act(CURL_SOCKET_TIMEOUT, 0);
  }));
}

void ConnectionPool::Resume(std::shared_ptr<CurlExchange> exchange) {
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this, exchange = std::move(exchange)] {
    if (exchanges_.contains(exchange->Handle())) curl_easy_pause(exchange->Handle(), CURLPAUSE_CONT);
  }));
}

void ConnectionPool::Remove(std::shared_ptr<CurlExchange> exchange) {
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this, exchange = std::move(exchange)] {
    if (exchanges_.erase(exchange->Handle())) curl_multi_remove_handle(multi_, exchange->Handle());
  }));
}

void ConnectionPool::WatchSocket(curl_socket_t socket, int what) {
  if (what == CURL_POLL_REMOVE) {
    watchers_.erase(socket);
    return;
  }
  const auto act_if = [this, socket](bool wanted, int event) {
    return wanted ? std::function<void()>([this, socket, event] { Act(socket, event); }) : nullptr;
  };
  FdWatcher& watcher = watchers_.try_emplace(socket, socket).first->second;
  watcher.OnReadable(act_if(what & CURL_POLL_IN, CURL_CSELECT_IN));
  watcher.OnWritable(act_if(what & CURL_POLL_OUT, CURL_CSELECT_OUT));
}

void ConnectionPool::SetTimer(long milliseconds) {
  deadline_ = milliseconds < 0 ? std::nullopt : std::optional(Clock::now() + std::chrono::milliseconds(milliseconds));
  ScheduleTimer();
}

// libcurl moves its deadline all the time, so a task is posted only when none would come soon enough.
void ConnectionPool::ScheduleTimer() {
  if (!deadline_ || (scheduled_ && *scheduled_ <= *deadline_)) return;
  scheduled_ = deadline_;
  MessageLoop::Current().Runner().PostDelayed(*deadline_ - Clock::now(), weak_factory_.Guard([this, time = *deadline_] {
    if (scheduled_ != time) return;
    scheduled_.reset();
    if (deadline_ && *deadline_ <= Clock::now()) {
      deadline_.reset();
      Act(CURL_SOCKET_TIMEOUT, 0);
    }
    ScheduleTimer();
  }));
}

void ConnectionPool::Act(curl_socket_t socket, int event) {
  int count = 0;
  curl_multi_socket_action(multi_, socket, event, &count);
  while (const CURLMsg* message = curl_multi_info_read(multi_, &count)) {
    const CURLcode result = message->data.result;
    const std::shared_ptr<CurlExchange> exchange = exchanges_.at(message->easy_handle);
    if (!exchange->OnlyConnects()) {
      exchanges_.erase(exchange->Handle());
      curl_multi_remove_handle(multi_, exchange->Handle());
    }
    exchange->Finish(result);
  }
}

}  // namespace bulkhead::network
