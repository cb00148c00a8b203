#include "read/unlit_reader.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "read/art_files.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

/// The layers of a mask without a path are those of the art's own file.
std::optional<UnlitSource> read_mask(const yaml::Value& value, Scene& scene) {
    if (value.is_map()) {
        const yaml::Fields fields(value, {"file", "layers"});
        if (!fields["file"] && !fields["layers"]) fields.lacks("'file' or 'layers'");
        return UnlitSource{read_source(fields["file"], scene).value_or(""), value.where(),
                           read_layer_names(fields["layers"])};
    }
    // A file's name has an extension.
    if (value.is_scalar() && value.node().text.find('.') != std::string::npos)
        return UnlitSource{read_source(value, scene).value_or(""), value.where()};
    if (value.boolean("true, false, a mask's file or {layers: NAME}").value_or(false))
        return UnlitSource{.where = value.where()};
    return std::nullopt;
}

bool are_cut_alike(std::span<const ImageSource> images) {
    const auto corner_of = [](const ImageSource& image) { return image.rect ? image.rect->corner : glm::ivec2(0); };
    return std::ranges::count(images, corner_of(images.front()), corner_of) == std::ssize(images);
}

void apply_mask(const std::optional<UnlitSource>& mask, ImageSource& image) {
    image.unlit = mask;
    if (image.unlit && image.unlit->mask.empty() && !image.unlit->layers.empty()) image.unlit->mask = image.path;
}

}  // namespace

void read_unlit(const yaml::Value& value, std::span<ImageSource> images, Scene& scene) {
    if (!value) return;
    std::vector<std::optional<UnlitSource>> masks;
    for (const yaml::Value& item : value.one_or_items()) masks.push_back(read_mask(item, scene));
    if (masks.empty()) value.expected("true, false, a mask's file or a list of them");
    if (masks.empty() || images.empty()) return;
    // The frames of an animated file, or of a sheet's page, share its mask.
    std::map<std::filesystem::path, std::size_t> files;
    for (const ImageSource& image : images) files.try_emplace(image.path, files.size());
    const bool by_file = masks.size() == files.size();
    if (value.is_list() && !by_file && masks.size() != images.size()) {
        value.error(fmt::format("'unlit' lists {} masks, and the art has {} image files", masks.size(), files.size()));
        return;
    }
    const std::optional<UnlitSource>& first = masks.front();
    const bool is_one_file = !value.is_list() && first && !first->mask.empty();
    if (is_one_file && files.size() > 1 && !are_cut_alike(images)) {
        value.error(fmt::format("the sheet has {} pages, so 'unlit' must list a mask for each", files.size()));
        return;
    }
    for (std::size_t index = 0; ImageSource & image : images) {
        const std::size_t listed = by_file ? files[image.path] : index++;
        apply_mask(masks[value.is_list() ? listed : 0], image);
    }
}

bool inherit_unlit(std::span<const ImageSource> face, std::span<ImageSource> images) {
    if (std::ranges::none_of(face, [](const ImageSource& image) { return image.unlit.has_value(); })) return true;
    const bool whole = std::ranges::all_of(face, [](const auto& own) { return own.unlit && own.unlit->mask.empty(); });
    std::map<std::filesystem::path, const ImageSource*> files;
    for (const ImageSource& image : face) files.try_emplace(image.path, &image);
    bool fits = true;
    for (ImageSource& image : images) {
        if (const auto same = files.find(image.path); whole || same != files.end()) {
            image.unlit = (whole ? face.front() : *same->second).unlit;
        } else {
            fits = false;
        }
    }
    return fits;
}

}  // namespace laige
