// GL takes our pixels for red, green, blue and alpha where they are blue first, and its rows for bottom up where they
// are top down. Both mistakes are made again when the picture is read back, so nothing needs converting.
#include "gpu_process/gl_backend.h"

#include <algorithm>
#include <array>

#include "gpu_process/gl_api.h"

namespace bulkhead::gpu {
namespace {

// One triangle that covers the viewport, which is set to each quad in turn.
constexpr const char* kVertexShader = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); })";

// The same sampling as SampleRow(). Outside the source all is transparent, which smooths a turned layer's edges.
constexpr const char* kFragmentShader = R"(#version 300 es
precision highp float;
precision highp int;
uniform sampler2D source;
uniform bool has_source;
uniform mat3 to_source;
uniform vec4 tint;
out vec4 color;

vec4 Texel(vec2 at) {
  bool inside = all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, vec2(textureSize(source, 0))));
  return inside ? texelFetch(source, ivec2(at), 0) : vec4(0.0);
}

void main() {
  color = tint;
  if (!has_source) return;
  vec3 ray = to_source * vec3(gl_FragCoord.xy, 1.0);
  vec2 at = ray.xy / ray.z - 0.5;
  vec2 first = floor(at);
  vec2 share = at - first;
  vec4 upper = mix(Texel(first), Texel(first + vec2(1.0, 0.0)), share.x);
  vec4 lower = mix(Texel(first + vec2(0.0, 1.0)), Texel(first + 1.0), share.x);
  color = ray.z > 0.0 ? tint * mix(upper, lower, share.y) : vec4(0.0);
})";

std::array<float, 4> ChannelsOf(uint32_t pixel) {
  return {(pixel & 0xff) / 255.0f, (pixel >> 8 & 0xff) / 255.0f, (pixel >> 16 & 0xff) / 255.0f, (pixel >> 24) / 255.0f};
}

}  // namespace

std::expected<std::unique_ptr<GlBackend>, std::string> GlBackend::Create(bool needs_hardware) {
  auto api = GlApi::Create(needs_hardware);
  if (!api) return std::unexpected(api.error());
  auto backend = std::make_unique<GlBackend>(*std::move(api));
  // A first drawing proves the driver, and has it load what it needs while it can still open files.
  constexpr uint32_t kProof = 0xff123456;
  const Rect dot = {0, 0, 1, 1};
  const Frame frame = {{{dot.GetSize(), {{dot, BlendMode::kNormal, SolidColor{kProof}}}},
                        {dot.GetSize(), {{dot, BlendMode::kNormal, PassUse{}}}}}};
  uint32_t drawn = 0;
  backend->Draw(frame, [&](std::span<const uint32_t> rows) { drawn = rows[0]; });
  if (drawn != kProof) return std::unexpected(backend->Renderer() + " draws wrongly");
  return backend;
}

GlBackend::GlBackend(std::unique_ptr<GlApi> api) : gl_(std::move(api)), program_(gl_->CreateProgram()) {
  for (const auto& [type, text] : {std::pair(GL_VERTEX_SHADER, kVertexShader), {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = gl_->CreateShader(type);
    gl_->ShaderSource(shader, 1, &text, nullptr);
    gl_->CompileShader(shader);
    gl_->AttachShader(program_, shader);
  }
  gl_->LinkProgram(program_);
  gl_->UseProgram(program_);
  GLuint framebuffer = 0;
  gl_->GenFramebuffers(1, &framebuffer);
  gl_->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl_->Enable(GL_BLEND);
  gl_->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side_);
}

GlBackend::~GlBackend() = default;

std::string GlBackend::Renderer() const { return gl_->Renderer(); }

bool GlBackend::CanDraw(const RenderPass& pass) const {
  return std::max(pass.size.width, pass.size.height) <= max_side_ && pass.filters.empty() &&
         std::ranges::all_of(pass.quads, [](const Quad& quad) {
           const auto* use = std::get_if<PassUse>(&quad.material);
           return (quad.blend == BlendMode::kNormal || quad.blend == BlendMode::kDestinationIn) &&
                  (!use || use->backdrop_filters.empty());
         });
}

bool GlBackend::Draw(const Frame& frame, const RowSink& sink) {
  if (has_failed_ || !std::ranges::all_of(frame.passes, [this](const RenderPass& pass) { return CanDraw(pass); })) {
    return false;
  }
  // Memory that has gone may have left its address to other tiles.
  std::erase_if(tiles_, [this](const auto& entry) {
    const bool is_gone = entry.second.memory.expired();
    if (is_gone) gl_->DeleteTextures(1, &entry.second.texture);
    return is_gone;
  });
  std::vector<GLuint> textures;
  for (const RenderPass& pass : frame.passes) {
    textures.push_back(NewTexture(pass.size, nullptr));
    gl_->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures.back(), 0);
    const auto [blue, green, red, alpha] =
        ChannelsOf(&pass == &frame.passes.back() && frame.has_paper ? kPaperColor : 0);
    gl_->ClearColor(blue, green, red, alpha);
    gl_->Clear(GL_COLOR_BUFFER_BIT);
    for (const Quad& quad : pass.quads) DrawQuad(quad, textures);
  }
  const Size size = frame.GetSize();
  std::vector<uint32_t> pixels(AreaOf(size));
  gl_->ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  gl_->DeleteTextures(static_cast<GLsizei>(textures.size()), textures.data());
  has_failed_ = gl_->GetError() != GL_NO_ERROR;
  if (!has_failed_) sink(pixels);
  return !has_failed_;
}

void GlBackend::DrawQuad(const Quad& quad, const std::vector<unsigned>& pass_textures) {
  GLuint texture = 0;
  Matrix4 inverse;
  std::array<float, 4> tint = {1, 1, 1, 1};
  if (const auto* tile = std::get_if<Tile>(&quad.material)) {
    texture = TextureOf(*tile);
    inverse = Matrix4::Translation(-tile->rect.x, -tile->rect.y);
  } else if (const auto* use = std::get_if<PassUse>(&quad.material)) {
    texture = pass_textures[use->index];
    inverse = use->inverse;
    tint.fill(use->opacity);
  } else {
    tint = ChannelsOf(std::get_if<SolidColor>(&quad.material)->pixel);
  }
  // The matrix without its z.
  constexpr std::array<size_t, 3> kAxes = {0, 1, 3};
  std::array<float, 9> to_source = {};
  for (size_t i = 0; i < 9; ++i) to_source[i] = static_cast<float>(inverse.At(kAxes[i % 3], kAxes[i / 3]));

  gl_->BindTexture(GL_TEXTURE_2D, texture);
  gl_->Uniform1i(gl_->GetUniformLocation(program_, "has_source"), texture != 0 ? 1 : 0);
  gl_->UniformMatrix3fv(gl_->GetUniformLocation(program_, "to_source"), 1, GL_FALSE, to_source.data());
  gl_->Uniform4fv(gl_->GetUniformLocation(program_, "tint"), 1, tint.data());
  quad.blend == BlendMode::kNormal ? gl_->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA)
                                   : gl_->BlendFunc(GL_ZERO, GL_SRC_ALPHA);
  gl_->Viewport(quad.rect.x, quad.rect.y, quad.rect.width, quad.rect.height);
  gl_->DrawArrays(GL_TRIANGLES, 0, 3);
}

unsigned GlBackend::NewTexture(Size size, const uint32_t* pixels) const {
  GLuint texture = 0;
  gl_->GenTextures(1, &texture);
  gl_->BindTexture(GL_TEXTURE_2D, texture);
  gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl_->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return texture;
}

unsigned GlBackend::TextureOf(const Tile& tile) {
  CachedTile& cached = tiles_[tile.pixels];
  if (cached.size != tile.rect.GetSize()) {
    gl_->DeleteTextures(1, &cached.texture);
    cached = {tile.memory, tile.rect.GetSize(), NewTexture(tile.rect.GetSize(), tile.pixels)};
  }
  return cached.texture;
}

}  // namespace bulkhead::gpu
