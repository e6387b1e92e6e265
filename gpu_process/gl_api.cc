#include "gpu_process/gl_api.h"

#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>
#include <utility>

namespace bulkhead::gpu {
namespace {

bool RunsOnTheCpu(const std::string& renderer) {
  return renderer.contains("llvmpipe") || renderer.contains("softpipe") || renderer.contains("SwiftShader");
}

}  // namespace

#define BULKHEAD_EGL(name) Find<decltype(&egl##name)>("egl" #name)

std::expected<std::unique_ptr<GlApi>, std::string> GlApi::Create(bool needs_hardware) {
  void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library) return std::unexpected(dlerror());
  auto api = std::make_unique<GlApi>();
  api->get_address_ = reinterpret_cast<decltype(get_address_)>(dlsym(library, "eglGetProcAddress"));
  if (!api->get_address_) return std::unexpected(dlerror());
  // Before that version, eglGetProcAddress() need not know EGL's own functions either.
  if (!api->BULKHEAD_EGL(GetPlatformDisplay)) return std::unexpected("libEGL is older than version 1.5");

  // Each device in turn, and then whatever Mesa draws with when it has none.
  std::array<EGLDeviceEXT, 16> devices = {};
  EGLint count = 0;
  if (const auto query = api->Find<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")) {
    query(devices.size(), devices.data(), &count);
  }
  for (const bool takes_any : {false, true}) {
    for (EGLint i = 0; i <= count && !(takes_any && needs_hardware); ++i) {
      const bool has_context = i < count ? api->MakeContext(EGL_PLATFORM_DEVICE_EXT, devices[i])
                                         : api->MakeContext(EGL_PLATFORM_SURFACELESS_MESA, nullptr);
      if (has_context && (takes_any || !RunsOnTheCpu(api->Renderer()))) return api;
      api->Release();
    }
  }
  return std::unexpected(needs_hardware ? "no graphics card offers OpenGL ES 3" : "no EGL driver offers OpenGL ES 3");
}

GlApi::~GlApi() { Release(); }

std::string GlApi::Renderer() const {
  const GLubyte* name = GetString(GL_RENDERER);
  return name ? reinterpret_cast<const char*>(name) : "unknown";
}

bool GlApi::MakeContext(EGLenum platform, void* device) {
  display_ = BULKHEAD_EGL(GetPlatformDisplay)(platform, device, nullptr);
  if (display_ == EGL_NO_DISPLAY || !BULKHEAD_EGL(Initialize)(display_, nullptr, nullptr)) return false;
  constexpr std::array<EGLint, 3> kVersion = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLContext context = BULKHEAD_EGL(CreateContext)(display_, nullptr, EGL_NO_CONTEXT, kVersion.data());
  if (context == EGL_NO_CONTEXT || !BULKHEAD_EGL(MakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    return false;
  }
  bool has_all = true;
#define BULKHEAD_LOAD_GL(name) has_all &= ((name) = Find<decltype(name)>("gl" #name)) != nullptr;
  BULKHEAD_GL_FUNCTIONS(BULKHEAD_LOAD_GL)
#undef BULKHEAD_LOAD_GL
  return has_all;
}

void GlApi::Release() {
  if (display_ == EGL_NO_DISPLAY) return;
  BULKHEAD_EGL(MakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  BULKHEAD_EGL(Terminate)(std::exchange(display_, EGL_NO_DISPLAY));
}

#undef BULKHEAD_EGL

}  // namespace bulkhead::gpu
