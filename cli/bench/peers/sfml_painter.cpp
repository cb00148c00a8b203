#include <stdexcept>

#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include "painters.hpp"

namespace laige::cli {
namespace {

class SfmlPainter final : public Painter {
public:
    SfmlPainter(const Image& sheet, std::size_t sprites)
        : side_(static_cast<float>(sheet.size.y)), quads_(sprites, sheet.size.y), vertices_(sf::Quads, 4 * sprites) {
        if (!texture_.create(sheet.size.x, sheet.size.y)) throw std::runtime_error("SFML made no texture");
        texture_.update(reinterpret_cast<const sf::Uint8*>(sheet.pixels.data()));
    }
    ~SfmlPainter() override { activate(); }

    /// SFML does not know that another library took the context, so it is made to forget its own first.
    void activate() override {
        window_.setActive(false);
        window_.setActive(true);
    }

    void paint(const Crowd& crowd) override {
        sf::Vertex* out = &vertices_[0];
        for (const SortedQuads::Quad& quad : quads_.of(crowd)) {
            for (const sf::Vector2f offset : {sf::Vector2f(0, 0), {side_, 0}, {side_, side_}, {0, side_}}) {
                out->position = sf::Vector2f(quad.corner.x, quad.corner.y) + offset;
                out++->texCoords = sf::Vector2f(static_cast<float>(quad.source_x), 0) + offset;
            }
        }
        window_.clear();
        window_.draw(vertices_, &texture_);
        glFinish();
    }

private:
    sf::RenderWindow window_{sf::VideoMode(draw_camera.viewport.x, draw_camera.viewport.y), "SFML"};
    float side_;
    SortedQuads quads_;
    sf::Texture texture_;
    sf::VertexArray vertices_;
};

}  // namespace

std::unique_ptr<Painter> make_sfml_painter(const Image& sheet, std::size_t sprites) {
    return std::make_unique<SfmlPainter>(sheet, sprites);
}

}  // namespace laige::cli
