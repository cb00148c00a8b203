#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "aseprite/document.hpp"
#include "laige/diagnostics.hpp"

namespace laige::aseprite {
namespace {

/// Whether `path` is the layer's name, after those of as many of its groups as it gives.
bool is_named(std::span<const Layer> layers, int index, std::string_view path) {
    for (; index != no_parent && path.ends_with(layers[index].name); index = layers[index].parent) {
        path.remove_suffix(layers[index].name.size());
        if (!path.ends_with('/')) return path.empty();
        path.remove_suffix(1);
    }
    return false;
}

std::string no_such_layer(std::span<const Layer> layers, std::string_view name) {
    constexpr std::size_t most_listed = 16;
    std::vector<std::string_view> names;
    std::vector<std::string> listed;
    for (const Layer& layer : layers) {
        if (layer.reference) continue;
        names.push_back(layer.name);
        if (listed.size() < most_listed) listed.push_back(quote(layer.name));
    }
    const std::string_view guess = nearest(name, names);
    const std::string hint = guess.empty() ? fmt::format("it has {}{}", fmt::join(listed, ", "),
                                                         names.size() > most_listed ? " and more" : "")
                                           : fmt::format("did you mean {}?", quote(guess));
    return fmt::format("has no layer {} to draw; {}", quote(name), hint);
}

}  // namespace

std::vector<bool> choose_layers(std::span<const Layer> layers, std::span<const std::string> chosen) {
    std::vector<bool> drawn(layers.size());
    for (const std::string& path : chosen) {
        bool found = false;
        for (int index = 0; index < std::ssize(layers); ++index) {
            if (!layers[index].reference && is_named(layers, index, path)) drawn[index] = found = true;
        }
        if (!found) throw images::Refusal(no_such_layer(layers, path));
    }
    for (std::size_t index = 0; const Layer& layer : layers) {
        const bool group_is_drawn = layer.parent == no_parent ? chosen.empty() : drawn[layer.parent];
        if (group_is_drawn && layer.visible && !layer.reference) drawn[index] = true;
        ++index;
    }
    return drawn;
}

}  // namespace laige::aseprite
