#include <GL/gl.h>
#include <SDL.h>

#include "failure.hpp"
#include "painters.hpp"
#include "painters_order.hpp"

namespace laige::cli {
namespace {

/// One `SDL_RenderGeometry` a frame.
class SdlPainter final : public Painter {
public:
    SdlPainter(const DrawScene& scene, const ArtSheet& art)
        : order_(scene, art), texel_(1.0F / glm::vec2(art.image.size)) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, depth_bits);
        SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, stencil_bits);
        if (SDL_CreateWindowAndRenderer(window_size.x, window_size.y, SDL_WINDOW_OPENGL, &window_, &renderer_) != 0)
            throw Failure(SDL_GetError());
        context_ = SDL_GL_GetCurrentContext();
        const Image& sheet = art.image;
        texture_ =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, sheet.size.x, sheet.size.y);
        SDL_UpdateTexture(texture_, nullptr, sheet.pixels.data(), sheet.size.x * 4);
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture_, scene.filter == Filter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }

    ~SdlPainter() override {
        activate();
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
    }

    /// SDL does not know that another library took the context, so it is made to forget its own first.
    void activate() override {
        SDL_GL_MakeCurrent(nullptr, nullptr);
        SDL_GL_MakeCurrent(window_, context_);
    }

    Painted paint(const Crowd& crowd) override {
        const auto quads = order_.of(crowd);
        vertices_.resize(4 * quads.size());
        SDL_Vertex* out = vertices_.data();
        for (const PaintersOrder::Quad& quad : quads) {
            for (const glm::vec2 corner : PaintersOrder::corners) {
                const glm::vec2 at = quad.corner + corner * quad.size;
                const glm::vec2 uv = (quad.source_corner + corner * quad.source_size) * texel_;
                *out++ = {{at.x, at.y}, {quad.tint.r, quad.tint.g, quad.tint.b, quad.tint.a}, {uv.x, uv.y}};
            }
        }
        for (std::size_t quad = indices_.size() / 6; quad < quads.size(); ++quad) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(4 * static_cast<int>(quad) + corner);
        }
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        SDL_RenderGeometry(renderer_, texture_, vertices_.data(), static_cast<int>(vertices_.size()), indices_.data(),
                           static_cast<int>(6 * quads.size()));
        SDL_RenderFlush(renderer_);
        glFinish();
        return {quads.size()};
    }

private:
    PaintersOrder order_;
    glm::vec2 texel_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GLContext context_ = nullptr;
    SDL_Texture* texture_ = nullptr;
};

}  // namespace

std::unique_ptr<Painter> make_sdl_painter(const DrawScene& scene, const ArtSheet& art) {
    return std::make_unique<SdlPainter>(scene, art);
}

}  // namespace laige::cli
