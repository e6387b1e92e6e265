#include <unistd.h>

#include <cstdlib>

#include "base/child_process.h"
#include "base/sandbox/landlock.h"
#include "base/sandbox/seccomp.h"
#include "network_service/network_main.h"

namespace bulkhead {
namespace {

void SealNetworkService(const std::string& site_root) {
  std::vector<std::string> readable = {
      // The resolver's settings and plug-ins.
      "/etc/resolv.conf", "/etc/hosts", "/etc/host.conf", "/etc/nsswitch.conf", "/etc/gai.conf", "/etc/ld.so.cache",
      "/run/systemd/resolve", "/run/NetworkManager", "/lib", "/lib64", "/usr/lib", "/usr/lib64",
      // Where the distributions keep their root certificates.
      "/etc/ssl/certs", "/etc/pki/tls/certs", "/etc/pki/ca-trust", "/etc/ca-certificates", "/var/lib/ca-certificates",
      "/usr/share/ca-certificates", "/usr/local/share/ca-certificates", site_root};
  for (const char* variable : {"SSL_CERT_FILE", "SSL_CERT_DIR"}) {
    if (const char* path = std::getenv(variable)) readable.emplace_back(path);
  }
  sandbox::RestrictFilesTo(readable);
  sandbox::SeccompFilter(sandbox::Policy::kNetwork).Apply();
}

}  // namespace
}  // namespace bulkhead

int main(int argc, char** argv) {
  using namespace bulkhead;
  ChildStartup startup = StartAsChild(argc, argv);
  network::Run(std::move(startup.channel), startup.sandboxed ? SealNetworkService : nullptr);
  _exit(0);
}
