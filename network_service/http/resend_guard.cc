#include "network_service/http/resend_guard.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <string_view>

namespace bulkhead::network {
namespace {

bool SpeaksHttp2(CURL* handle) {
  curl_tlssessioninfo* tls = nullptr;
  curl_easy_getinfo(handle, CURLINFO_TLS_SSL_PTR, &tls);
  const unsigned char* protocol = nullptr;
  unsigned size = 0;
  if (tls && tls->internals) SSL_get0_alpn_selected(static_cast<const SSL*>(tls->internals), &protocol, &size);
  return std::string_view(reinterpret_cast<const char*>(protocol), size) == "h2";
}

}  // namespace

bool ResendGuard::MaySend(CURL* handle) {
  if (has_sent_ && !WasLeftUnread()) return false;
  // An HTTP/2 server turns requests away unread as a matter of course, and libcurl does not say when that is its
  // reason.
  has_sent_ = !SpeaksHttp2(handle);
  curl_socket_t socket = CURL_SOCKET_BAD;
  if (has_sent_) curl_easy_getinfo(handle, CURLINFO_ACTIVESOCKET, &socket);
  socket_ = socket == CURL_SOCKET_BAD ? UniqueFd() : UniqueFd(fcntl(socket, F_DUPFD_CLOEXEC, 0));
  return true;
}

// TCP answers bytes that nobody will read with a reset, and does not acknowledge those that come after a close.
bool ResendGuard::WasLeftUnread() const {
  tcp_info info = {};
  socklen_t size = sizeof info;
  return getsockopt(socket_.Get(), IPPROTO_TCP, TCP_INFO, &info, &size) == 0 &&
         (info.tcpi_state == TCP_CLOSE || info.tcpi_unacked > 0);
}

}  // namespace bulkhead::network
