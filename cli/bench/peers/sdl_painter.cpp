#include <stdexcept>

#include <GL/gl.h>
#include <SDL.h>

#include "painters.hpp"

namespace laige::cli {
namespace {

class SdlPainter final : public Painter {
public:
    SdlPainter(const Image& sheet, std::size_t sprites) : side_(sheet.size.y), quads_(sprites, side_) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        if (SDL_CreateWindowAndRenderer(draw_camera.viewport.x, draw_camera.viewport.y, SDL_WINDOW_OPENGL, &window_,
                                        &renderer_) != 0)
            throw std::runtime_error(SDL_GetError());
        context_ = SDL_GL_GetCurrentContext();
        texture_ =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, sheet.size.x, sheet.size.y);
        SDL_UpdateTexture(texture_, nullptr, sheet.pixels.data(), sheet.size.x * 4);
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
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

    void paint(const Crowd& crowd) override {
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        const auto side = static_cast<float>(side_);
        for (const SortedQuads::Quad& quad : quads_.of(crowd)) {
            const SDL_Rect from{quad.source_x, 0, side_, side_};
            const SDL_FRect to{quad.corner.x, quad.corner.y, side, side};
            SDL_RenderCopyF(renderer_, texture_, &from, &to);
        }
        SDL_RenderFlush(renderer_);
        glFinish();
    }

private:
    int side_;
    SortedQuads quads_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GLContext context_ = nullptr;
    SDL_Texture* texture_ = nullptr;
};

}  // namespace

std::unique_ptr<Painter> make_sdl_painter(const Image& sheet, std::size_t sprites) {
    return std::make_unique<SdlPainter>(sheet, sprites);
}

}  // namespace laige::cli
