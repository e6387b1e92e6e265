#include "network_service/http/connection_info.h"

#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <ctime>
#include <string>

namespace bulkhead::network {
namespace {

std::string TextOf(const ASN1_STRING* text) {
  return {reinterpret_cast<const char*>(ASN1_STRING_get0_data(text)), static_cast<size_t>(ASN1_STRING_length(text))};
}

std::string CommonNameOf(const X509_NAME* name) {
  const int index = X509_NAME_get_index_by_NID(name, NID_commonName, -1);
  return index < 0 ? "" : TextOf(X509_NAME_ENTRY_get_data(X509_NAME_get_entry(name, index)));
}

int64_t SecondsOf(const ASN1_TIME* time) {
  std::tm parts = {};
  ASN1_TIME_to_tm(time, &parts);
  return timegm(&parts);
}

void DescribeCertificate(const SSL* ssl, proto::Connection::Certificate& described) {
  const X509* certificate = SSL_get0_peer_certificate(ssl);
  if (!certificate) return;
  described.set_tls_version("TLS 1." + std::to_string(SSL_version(ssl) - TLS1_VERSION));
  described.set_subject(CommonNameOf(X509_get_subject_name(certificate)));
  described.set_issuer(CommonNameOf(X509_get_issuer_name(certificate)));
  described.set_valid_from(SecondsOf(X509_get0_notBefore(certificate)));
  described.set_valid_to(SecondsOf(X509_get0_notAfter(certificate)));
  auto* names = static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr));
  for (int i = 0; i < sk_GENERAL_NAME_num(names); ++i) {
    const GENERAL_NAME* name = sk_GENERAL_NAME_value(names, i);
    if (name->type == GEN_DNS) described.add_alternative_names(TextOf(name->d.dNSName));
  }
  GENERAL_NAMES_free(names);
}

void DescribeTiming(CURL* handle, TimeTicks start, proto::Connection::Timing& timing) {
  const auto read = [handle](CURLINFO moment) {
    curl_off_t microseconds = 0;
    curl_easy_getinfo(handle, moment, &microseconds);
    return static_cast<double>(microseconds) / 1000;
  };
  long new_connections = 0;
  curl_easy_getinfo(handle, CURLINFO_NUM_CONNECTS, &new_connections);
  timing.set_start(InMilliseconds(start.time_since_epoch()) / 1000);
  timing.set_is_reused(new_connections == 0);
  timing.set_resolved(read(CURLINFO_NAMELOOKUP_TIME_T));
  timing.set_connected(read(CURLINFO_CONNECT_TIME_T));
  timing.set_secured(read(CURLINFO_APPCONNECT_TIME_T));
  timing.set_sending(read(CURLINFO_PRETRANSFER_TIME_T));
  timing.set_sent(std::max(timing.sending(), read(CURLINFO_POSTTRANSFER_TIME_T)));
  timing.set_head_begun(std::max(timing.sent(), read(CURLINFO_STARTTRANSFER_TIME_T)));
  timing.set_head_received(std::max(timing.head_begun(), InMilliseconds(Clock::now() - start)));
}

}  // namespace

proto::Connection ConnectionOf(CURL* handle, TimeTicks start) {
  long version = 0;
  long port = 0;
  char* address = nullptr;
  curl_tlssessioninfo* tls = nullptr;
  curl_easy_getinfo(handle, CURLINFO_HTTP_VERSION, &version);
  curl_easy_getinfo(handle, CURLINFO_PRIMARY_PORT, &port);
  curl_easy_getinfo(handle, CURLINFO_PRIMARY_IP, &address);
  curl_easy_getinfo(handle, CURLINFO_TLS_SSL_PTR, &tls);
  proto::Connection connection;
  connection.set_protocol(version == CURL_HTTP_VERSION_2_0 ? "h2" : "http/1.1");
  connection.set_address(address ? address : "");
  connection.set_port(port);
  DescribeTiming(handle, start, *connection.mutable_timing());
  if (tls && tls->internals)
    DescribeCertificate(static_cast<const SSL*>(tls->internals), *connection.mutable_certificate());
  return connection;
}

}  // namespace bulkhead::network
