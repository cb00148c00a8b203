#include "aseprite/document.hpp"

namespace laige::images {
namespace {

std::vector<Image> decode_aseprite(std::string_view bytes, std::span<const std::string> layers) {
    const laige::aseprite::Document document = laige::aseprite::parse(bytes);
    return compose(document, laige::aseprite::choose_layers(document.layers, layers));
}

}  // namespace

const Format aseprite{.matches = laige::aseprite::has_signature,
                      .size = laige::aseprite::canvas_size,
                      .timeline = [](std::string_view bytes) { return laige::aseprite::parse(bytes).timeline; },
                      .decode = decode_aseprite};

}  // namespace laige::images
