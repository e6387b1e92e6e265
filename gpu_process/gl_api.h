// OpenGL ES 3 over EGL, with no window. The libraries are loaded only now, so a run without them pays nothing.
#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES3/gl3.h>

#include <expected>
#include <memory>
#include <string>

namespace bulkhead::gpu {

// clang-format off
#define BULKHEAD_GL_FUNCTIONS(F) \
  F(AttachShader) F(BindFramebuffer) F(BindTexture) F(BlendFunc) F(Clear) F(ClearColor) F(CompileShader) \
  F(CreateProgram) F(CreateShader) F(DeleteTextures) F(DrawArrays) F(Enable) F(FramebufferTexture2D) \
  F(GenFramebuffers) F(GenTextures) F(GetError) F(GetIntegerv) F(GetString) F(GetUniformLocation) \
  F(LinkProgram) F(ReadPixels) F(ShaderSource) F(TexImage2D) F(TexParameteri) F(Uniform1i) F(Uniform4fv) \
  F(UniformMatrix3fv) F(UseProgram) F(Viewport)
// clang-format on

// A context that is current on the thread that made it, and its functions without their `gl`.
class GlApi {
 public:
  // The error says why there is none.
  static std::expected<std::unique_ptr<GlApi>, std::string> Create(bool needs_hardware);
  ~GlApi();

  // As the driver names itself.
  std::string Renderer() const;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a member's name.
#define BULKHEAD_DECLARE_GL(name) decltype(&gl##name) name = nullptr;
  BULKHEAD_GL_FUNCTIONS(BULKHEAD_DECLARE_GL)
#undef BULKHEAD_DECLARE_GL

 private:
  template <typename Function>
  Function Find(const char* name) const {
    return reinterpret_cast<Function>(get_address_(name));
  }
  bool MakeContext(EGLenum platform, void* device);
  void Release();

  decltype(&eglGetProcAddress) get_address_ = nullptr;
  EGLDisplay display_ = EGL_NO_DISPLAY;
};

}  // namespace bulkhead::gpu
