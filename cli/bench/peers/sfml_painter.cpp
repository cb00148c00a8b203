#include <bit>

#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include "failure.hpp"
#include "painters.hpp"
#include "painters_order.hpp"

namespace laige::cli {
namespace {

/// One array of quads a frame.
class SfmlPainter final : public Painter {
public:
    SfmlPainter(const DrawScene& scene, const ArtSheet& art) : order_(scene, art) {
        if (!texture_.create(art.image.size.x, art.image.size.y)) throw Failure("SFML made no texture");
        texture_.update(reinterpret_cast<const sf::Uint8*>(art.image.pixels.data()));
        texture_.setSmooth(scene.filter == Filter::linear);
    }
    ~SfmlPainter() override { activate(); }

    /// SFML does not know that another library took the context, so it is made to forget its own first.
    void activate() override {
        window_.setActive(false);
        window_.setActive(true);
    }

    Painted paint(const Crowd& crowd) override {
        const auto quads = order_.of(crowd);
        vertices_.resize(4 * quads.size());
        sf::Vertex* out = vertices_.data();
        // Field by field, since the constructors of SFML's vertices and colours are not inline.
        for (const PaintersOrder::Quad& quad : quads) {
            for (const glm::vec2 corner : PaintersOrder::corners) {
                const glm::vec2 at = quad.corner + corner * quad.size;
                const glm::vec2 texel = quad.source_corner + corner * quad.source_size;
                out->position = {at.x, at.y};
                out->color = std::bit_cast<sf::Color>(quad.tint);
                out++->texCoords = {texel.x, texel.y};
            }
        }
        window_.clear();
        window_.draw(vertices_.data(), vertices_.size(), sf::Quads, &texture_);
        glFinish();
        return {quads.size()};
    }

private:
    sf::RenderWindow window_{sf::VideoMode(window_size.x, window_size.y), "SFML", sf::Style::Default,
                             sf::ContextSettings(depth_bits, stencil_bits)};
    PaintersOrder order_;
    sf::Texture texture_;
    std::vector<sf::Vertex> vertices_;
};

}  // namespace

std::unique_ptr<Painter> make_sfml_painter(const DrawScene& scene, const ArtSheet& art) {
    return std::make_unique<SfmlPainter>(scene, art);
}

}  // namespace laige::cli
