#include "read/art_files.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "bake/cache/noted_images.hpp"
#include "read/sections.hpp"
#include "read/unlit_reader.hpp"

namespace laige {
namespace {

std::optional<ImageRect> read_rect(const yaml::Value& value) {
    const auto parts = value.tuple(4, 4, "[x, y, width, height]");
    if (parts.empty()) return std::nullopt;
    const auto part = [&](std::size_t index, int least) {
        return parts[index].integer(least, max_texture_side).value_or(least);
    };
    return ImageRect{{part(0, 0), part(1, 0)}, {part(2, 1), part(3, 1)}, value.where()};
}

/// A frame's size, or `{size, margin, spacing}`.
std::optional<SheetGrid> read_sheet_grid(const yaml::Value& value) {
    if (!value.is_map()) {
        const auto size = value.integer_pair(1, max_texture_side);
        return size ? std::optional(SheetGrid{.size = *size, .where = value.where()}) : std::nullopt;
    }
    const yaml::Fields fields(value, {"size", "margin", "spacing"});
    const auto size = fields.require("size").integer_pair(1, max_texture_side);
    const int margin = fields["margin"].integer(0, max_texture_side).value_or(0);
    const int spacing = fields["spacing"].integer(0, max_texture_side).value_or(0);
    return size ? std::optional(SheetGrid{*size, margin, spacing, value.where()}) : std::nullopt;
}

}  // namespace

/// Each frame holds a copy of the names, so they have a limit.
std::vector<std::string> read_layer_names(const yaml::Value& value) {
    constexpr std::size_t most_names = 64;
    constexpr std::size_t most_name_bytes = 2048;
    std::vector<std::string> names;
    std::size_t bytes = 0;
    for (const yaml::Value& item : value.one_or_items()) bytes += names.emplace_back(item.text().value_or("")).size();
    if (!value || (!names.empty() && names.size() <= most_names && bytes <= most_name_bytes)) return names;
    value.expected(fmt::format("a layer's name or a list of up to {}, in {} bytes", most_names, most_name_bytes));
    return {};
}

void read_image_options(const yaml::Fields& fields, std::span<ImageSource> images, Scene& scene) {
    const std::vector<std::string> layers = read_layer_names(fields["layers"]);
    const auto premultiplied = fields["premultiplied"].boolean();
    for (ImageSource& image : images) {
        image.layers = layers;
        image.premultiplied = premultiplied.value_or(image.premultiplied);
    }
    read_unlit(fields["unlit"], images, scene);
}

const Timeline* ArtFiles::timeline_of(const ImageSource& image, Diagnostics& diagnostics) {
    // Each missing file costs a search for a name like it.
    if (diagnostics.count() >= Diagnostics::most_kept) return nullptr;
    const auto [entry, added] = timelines_.try_emplace(image.path.string());
    Result<Timeline>& timeline = entry->second;
    if (added) timeline = read_timeline(image.path, scene_.notes);
    if (added && !timeline) diagnostics.error(image.where, timeline.error().message);
    return timeline ? &*timeline : nullptr;
}

void ArtFiles::count(const SpriteSheet& sheet, const yaml::Value& named_at) {
    if (sheet.frames.size() > 1) frames_ += sheet.frames.size();
    for (const ClipDefinition& clip : sheet.clips) steps_ += clip.tracks.front().frames.size();
    if (!exhausted()) return;
    named_at.error(
        fmt::format("counted each time that they are named, the sheets and animated images have more than "
                    "{} frames, or their clips more than {}",
                    most_frames, most_steps));
}

Art ArtFiles::read_image(const yaml::Value& path, const std::optional<ImageRect>& rect,
                         const std::optional<SheetGrid>& grid) {
    Art art{.sheet = {}, .grid = grid};
    const auto file = read_source(path, scene_);
    if (!file || exhausted()) return art;
    Diagnostics& diagnostics = path.document().diagnostics();
    const ImageSource image{.path = *file, .where = path.where(), .rect = rect};
    const Timeline* timeline = timeline_of(image, diagnostics);
    if (timeline == nullptr) return art;
    art.sheet = sheet_of_image(image, *timeline, scene_.tick_rate, diagnostics);
    count(art.sheet, path);
    // A slice's pivot counts in the whole picture.
    if (rect || grid) {
        for (ImageSource& frame : art.sheet.frames) frame.pivot.reset();
    }
    if (grid) {
        const glm::ivec2 cells = grid->count_in(rect ? rect->size : timeline->size);
        art.cells = cells.x * cells.y;
    }
    return art;
}

Art ArtFiles::read_images(const yaml::Value& paths, const yaml::Fields& fields) {
    const std::vector<yaml::Value> items = paths ? paths.one_or_items() : std::vector<yaml::Value>();
    if (paths && items.empty()) paths.expected("a file's path, or a list of them");
    const auto rect = read_rect(fields["rect"]);
    Art art{.sheet = {}, .grid = read_sheet_grid(fields["grid"])};
    if (items.size() == 1) {
        art = read_image(items.front(), rect, art.grid);
    } else {
        for (const yaml::Value& item : items)
            std::ranges::move(read_image(item, rect, art.grid).sheet.frames, std::back_inserter(art.sheet.frames));
    }
    read_image_options(fields, art.sheet.frames, scene_);
    if (!paths) return {};
    return art;
}

Art ArtFiles::read_sheet(const yaml::Fields& fields) {
    const yaml::Value value = fields["sheet"];
    for (const std::string_view key : {"image", "rect", "grid"}) {
        if (fields[key]) fields[key].error("'sheet' gives the frames already; remove " + quote(key));
    }
    Art art;
    if (has_aseprite_extension(value.node().text)) {
        art = read_image(value, std::nullopt, std::nullopt);
    } else if (const auto path = read_source(value, scene_); path && !exhausted()) {
        art.sheet = read_sprite_sheet(*path, value.where(), scene_, value.document().diagnostics());
        count(art.sheet, value);
    }
    read_image_options(fields, art.sheet.frames, scene_);
    return art;
}

}  // namespace laige
