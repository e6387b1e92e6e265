#include "network_service/http/net_errors.h"

#include <openssl/x509_vfy.h>

#include <cerrno>

namespace bulkhead::network {
namespace {

long NumberOf(CURL* handle, CURLINFO what) {
  long value = 0;
  curl_easy_getinfo(handle, what, &value);
  return value;
}

const char* DescribeConnectError(long error_number) {
  switch (error_number) {
    case ECONNREFUSED: return "net::ERR_CONNECTION_REFUSED";
    case ETIMEDOUT: return "net::ERR_CONNECTION_TIMED_OUT";
    case EMFILE:
    case ENFILE: return "net::ERR_INSUFFICIENT_RESOURCES";
    case EHOSTUNREACH:
    case ENETUNREACH: return "net::ERR_ADDRESS_UNREACHABLE";
    default: return "net::ERR_CONNECTION_FAILED";
  }
}

const char* DescribeCertificateError(long verify_result) {
  switch (verify_result) {
    case X509_V_ERR_CERT_HAS_EXPIRED:
    case X509_V_ERR_CERT_NOT_YET_VALID: return "net::ERR_CERT_DATE_INVALID";
    // libcurl checks the name itself, and then has no verdict of OpenSSL's to give.
    case X509_V_OK:
    case X509_V_ERR_UNSPECIFIED:
    case X509_V_ERR_HOSTNAME_MISMATCH: return "net::ERR_CERT_COMMON_NAME_INVALID";
    default: return "net::ERR_CERT_AUTHORITY_INVALID";
  }
}

}  // namespace

std::string DescribeCurlError(CURL* handle, CURLcode result) {
  const long tunnel_status = NumberOf(handle, CURLINFO_HTTP_CONNECTCODE);
  if (tunnel_status == 407) return std::string(kProxyWantsCredentials);
  if (tunnel_status >= 300) return "net::ERR_TUNNEL_CONNECTION_FAILED";
  if (result == CURLE_COULDNT_CONNECT && NumberOf(handle, CURLINFO_USED_PROXY)) result = CURLE_COULDNT_RESOLVE_PROXY;

  switch (result) {
    case CURLE_URL_MALFORMAT: return "net::ERR_INVALID_URL";
    case CURLE_COULDNT_RESOLVE_HOST: return "net::ERR_NAME_NOT_RESOLVED";
    case CURLE_COULDNT_RESOLVE_PROXY: return "net::ERR_PROXY_CONNECTION_FAILED";
    case CURLE_PROXY: return "net::ERR_SOCKS_CONNECTION_FAILED";
    case CURLE_COULDNT_CONNECT: return DescribeConnectError(NumberOf(handle, CURLINFO_OS_ERRNO));
    case CURLE_OPERATION_TIMEDOUT: return "net::ERR_TIMED_OUT";
    case CURLE_SSL_CONNECT_ERROR: return "net::ERR_SSL_PROTOCOL_ERROR";
    case CURLE_PEER_FAILED_VERIFICATION: return DescribeCertificateError(NumberOf(handle, CURLINFO_SSL_VERIFYRESULT));
    case CURLE_OUT_OF_MEMORY: return "net::ERR_INSUFFICIENT_RESOURCES";
    case CURLE_ABORTED_BY_CALLBACK:  // ResendGuard's.
    case CURLE_GOT_NOTHING: return "net::ERR_EMPTY_RESPONSE";
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR: return "net::ERR_CONNECTION_RESET";
    case CURLE_PARTIAL_FILE: {
      curl_off_t length = -1;
      curl_easy_getinfo(handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
      return length < 0 ? "net::ERR_INCOMPLETE_CHUNKED_ENCODING" : "net::ERR_CONTENT_LENGTH_MISMATCH";
    }
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY: return "net::ERR_INVALID_HTTP_RESPONSE";
    case CURLE_TOO_LARGE: return "net::ERR_RESPONSE_HEADERS_TOO_BIG";
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM: return "net::ERR_HTTP2_PROTOCOL_ERROR";
    default: return std::string("net::ERR_FAILED (") + curl_easy_strerror(result) + ")";
  }
}

}  // namespace bulkhead::network
