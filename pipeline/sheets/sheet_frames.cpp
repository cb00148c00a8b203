#include <algorithm>
#include <cmath>
#include <map>

#include "sheets/sheet_parts.hpp"

namespace laige::sheets {
namespace {

constexpr double usual_milliseconds = 100;
constexpr double most_milliseconds = 1e7;

std::filesystem::path image_path(const yaml::Value& image) {
    const std::filesystem::path& sheet = image.document().path();
    const auto path = image.path();
    if (!path) return std::filesystem::path(sheet).replace_extension(".png");
    // Older exports hold the image's full path on the artist's machine.
    const std::string& text = image.node().text;
    const bool absolute = text.starts_with('/') || text.starts_with('\\') || text.find(':') == 1;
    return absolute ? sheet.parent_path() / path->filename() : *path;
}

glm::ivec2 size_in(const yaml::Value& object) {
    return {required_member(object, "w").integer(1, max_texture_side).value_or(1),
            required_member(object, "h").integer(1, max_texture_side).value_or(1)};
}

std::optional<ImageRect> rect_in(const yaml::Value& object) {
    if (!object) return std::nullopt;
    return ImageRect{{required_member(object, "x").integer(0, max_texture_side - 1).value_or(0),
                      required_member(object, "y").integer(0, max_texture_side - 1).value_or(0)},
                     size_in(object),
                     object.where()};
}

void place_frame(const yaml::Value& frame, ImageSource& source) {
    ImageRect packed = rect_in(required_member(frame, "frame")).value_or(ImageRect{{0, 0}, {1, 1}, frame.where()});
    const ImageRect kept = rect_in(member(frame, "spriteSourceSize")).value_or(ImageRect{{0, 0}, packed.size});
    const bool rotated = member(frame, "rotated").boolean().value_or(false);
    const auto turned = [](glm::ivec2 size) { return glm::ivec2(size.y, size.x); };

    // TexturePacker gives a turned frame's size from before the turn, and some packers that copy it from after.
    if (rotated && packed.size == turned(kept.size)) packed.size = kept.size;
    // Aseprite counts its inner padding as part of the frame.
    if (const glm::ivec2 extra = packed.size - kept.size; extra.x > 0 && extra.x == extra.y && extra.x % 2 == 0) {
        packed.corner += extra / 2;
        packed.size = kept.size;
    }
    const yaml::Value full = member(frame, "sourceSize");
    const glm::ivec2 full_size = full ? size_in(full) : kept.corner + packed.size;
    source.untrimmed = ImageRect{kept.corner, full_size, packed.where};
    // Together these undo a quarter turn clockwise.
    source.swap_axes = source.flip_y = rotated;
    if (rotated) packed.size = turned(packed.size);
    source.rect = packed;
    for (const std::string_view key : {"pivot", "anchor"}) {
        if (const yaml::Value share = member(frame, key))
            source.pivot = point_in(share, max_pivot) * glm::dvec2(full_size);
    }
}

/// By the frame from which each holds.
std::map<int, glm::dvec2> pivots_of(const yaml::Value& slice) {
    std::map<int, glm::dvec2> pivots;
    for (const yaml::Value& key : member(slice, "keys").items()) {
        if (const yaml::Value pivot = member(key, "pivot")) {
            pivots[member(key, "frame").integer(0, max_frames).value_or(0)] =
                point_in(required_member(key, "bounds"), max_pivot) + point_in(pivot, max_pivot);
        }
    }
    return pivots;
}

}  // namespace

void read_page(const yaml::Value& frames, const yaml::Value& image, SpriteSheet& sheet, Scene& scene) {
    if (!frames) return;
    const ImageSource page{.path = image_path(image), .where = image ? image.where() : frames.where_key()};
    scene.sources.push_back(page.path);
    for (const yaml::Value& frame : frames.is_list() ? frames.items() : frames.entries()) {
        if (const yaml::Value mesh = member(frame, "vertices"))
            mesh.error("frames packed as polygons may overlap; export with the trim mode Trim, not Polygon");
        place_frame(frame, sheet.frames.emplace_back(page));
        sheet.names.emplace_back(frames.is_list() ? member(frame, "filename").text().value_or("") : frame.key());
        const auto milliseconds = member(frame, "duration").number(0.001, most_milliseconds);
        sheet.timed = sheet.timed || milliseconds;
        sheet.durations.push_back(
            std::max<std::int64_t>(1, std::llround(milliseconds.value_or(usual_milliseconds) * scene.tick_rate)));
    }
}

void read_slice_pivots(const yaml::Value& slices, SpriteSheet& sheet) {
    std::map<int, glm::dvec2> chosen;
    for (const yaml::Value& slice : slices.items()) {
        auto pivots = pivots_of(slice);
        if (!pivots.empty() && (chosen.empty() || member(slice, "name").text() == "pivot")) chosen = std::move(pivots);
    }
    if (chosen.empty()) return;
    glm::dvec2 pivot = chosen.begin()->second;
    for (int index = 0; ImageSource & frame : sheet.frames) {
        if (const auto key = chosen.find(index++); key != chosen.end()) pivot = key->second;
        frame.pivot = pivot;
    }
}

}  // namespace laige::sheets
