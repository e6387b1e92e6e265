#include "network_service/websocket/handshake.h"

#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/base64.h"
#include "base/check.h"

namespace bulkhead::network {
namespace {

std::string AcceptValueFor(std::string_view key) {
  const std::string salted = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest;
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(), digest.data());
  return Base64Encode(std::string(digest.begin(), digest.end()));
}

bool AgreesToUpgrade(const HttpHeaders& headers, std::string_view key) {
  return EqualsIgnoringAsciiCase(headers.Get("Upgrade").value_or(""), "websocket") &&
         std::ranges::any_of(headers.GetAndSplit("Connection"),
                             [](const std::string& token) { return EqualsIgnoringAsciiCase(token, "upgrade"); }) &&
         headers.Get("Sec-WebSocket-Accept") == AcceptValueFor(key) && !headers.Has("Sec-WebSocket-Extensions");
}

}  // namespace

std::string NewWebSocketKey() {
  std::array<unsigned char, 16> nonce;
  CHECK(RAND_bytes(nonce.data(), nonce.size()) == 1);
  return Base64Encode(std::string(nonce.begin(), nonce.end()));
}

std::string WriteHandshake(const HttpRequest& request, std::string_view key) {
  const Url& url = request.url;
  std::string_view target = url.HrefWithoutFragment();
  target.remove_prefix(target.find('/', url.Scheme().size() + 3));
  HttpHeaders headers = request.headers;
  headers.Set("Connection", "Upgrade");
  headers.Set("Upgrade", "websocket");
  headers.Set("Sec-WebSocket-Version", "13");
  headers.Set("Sec-WebSocket-Key", key);
  std::string text = "GET " + std::string(target) + " HTTP/1.1\r\nHost: " + url.Host() + "\r\n";
  for (const auto& [name, value] : headers) text.append(name).append(": ").append(value).append("\r\n");
  return text + "\r\n";
}

std::expected<HttpResponseHead, std::string> ReadHandshake(std::string_view text, const HttpRequest& request,
                                                           std::string_view key) {
  constexpr const char* kProtocol = "Sec-WebSocket-Protocol";
  HttpHeaders headers;
  HttpResponseHead head = {101, "Switching Protocols", {}};
  for (std::string_view line : Split(text, '\n')) {
    const std::string_view name = TakeUntil(line, ":");
    if (line.empty() || !IsHttpToken(name)) continue;
    const std::string_view value = Trim(line.substr(1), kHttpWhitespace);
    const bool is_kept = EqualsIgnoringAsciiCase(name, "Set-Cookie") || EqualsIgnoringAsciiCase(name, kProtocol);
    (is_kept ? head.headers : headers).Append(name, value);
  }
  const std::vector<std::string> offered = request.headers.GetAndSplit(kProtocol);
  const std::optional<std::string> chosen = head.headers.Get(kProtocol);
  const bool has_agreed_protocol = chosen ? std::ranges::count(offered, *chosen) > 0 : !request.headers.Has(kProtocol);
  if (!text.starts_with("HTTP/1.1 101") || !AgreesToUpgrade(headers, key) || !has_agreed_protocol)
    return std::unexpected("net::ERR_INVALID_RESPONSE (the WebSocket handshake has failed)");
  return head;
}

}  // namespace bulkhead::network
