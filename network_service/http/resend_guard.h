#pragma once

#include <curl/curl.h>

#include "base/unique_fd.h"

namespace bulkhead::network {

// When a connection that it has reused ends with no answer, libcurl sends the request again, whatever its method. That
// is right if the server had only just closed an idle connection, but it would place an order twice with a server that
// read it and then failed. This tells the two apart. https://www.rfc-editor.org/rfc/rfc9110#section-9.2.2-4
class ResendGuard {
 public:
  // Ask each time that libcurl has a connection, and is about to send.
  bool MaySend(CURL* handle);
  // The response has begun, or there will be none.
  void Release() { socket_ = {}; }

 private:
  bool WasLeftUnread() const;

  bool has_sent_ = false;
  UniqueFd socket_;  // A duplicate, since libcurl closes its own before it tries again.
};

}  // namespace bulkhead::network
