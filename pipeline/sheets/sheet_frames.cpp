#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/file_start.hpp"
#include "sheets/sheet_parts.hpp"

namespace laige::sheets {
namespace {

constexpr double usual_milliseconds = 100;
constexpr double most_milliseconds = 1e7;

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

/// Exporters write the path from their own working folder, and artists move and rename the pair of files.
std::filesystem::path image_path(const yaml::Value& page, bool only_page, Scene& scene) {
    std::filesystem::path namesake = page.document().path();
    const yaml::Value image = member(page, "image");
    const auto written = image.path();
    if (!written) return namesake.replace_extension(".png");
    std::filesystem::path beside = namesake.parent_path() / written->filename();
    // Older exports hold the image's full path on the artist's machine.
    const std::string& text = image.node().text;
    const bool absolute = text.starts_with('/') || text.starts_with('\\') || text.find(':') == 1;
    const auto serves = [&](const std::filesystem::path& path, bool checks_size) {
        const yaml::Value size = member(page, "size");
        if (read_file_start(path) && (!checks_size || !size || read_image_size(path) == size_in(size))) return true;
        scene.possible_sources.files.push_back(path);
        return false;
    };
    if (!absolute && serves(*written, false)) return *written;
    if (serves(beside, false)) return beside;
    if (only_page && serves(namesake.replace_extension(written->extension()), true)) return namesake;
    return absolute ? beside : *written;
}

bool says_premultiplied(const yaml::Value& page) {
    const auto keys = {"premultipliedAlpha", "premultiplyAlpha", "pma"};
    return std::ranges::any_of(keys, [&](const char* key) { return member(page, key).boolean().value_or(false); });
}

/// Whether the frame was cropped: cut from a larger picture, whose size the sheet does not keep.
bool place_frame(const yaml::Value& frame, ImageSource& source) {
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
    const bool cropped = full_size == packed.size && kept.corner != glm::ivec2(0);
    source.untrimmed = ImageRect{cropped ? glm::ivec2(0) : kept.corner, full_size, packed.where};
    // Together these undo a quarter turn clockwise.
    source.swap_axes = source.flip_y = rotated;
    if (rotated) packed.size = turned(packed.size);
    source.rect = packed;
    for (const std::string_view key : {"pivot", "anchor"}) {
        if (const yaml::Value share = member(frame, key))
            source.pivot = point_in(share, max_pivot) * glm::dvec2(full_size);
    }
    return cropped;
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

void read_page(const yaml::Value& frames, const yaml::Value& page, bool only_page, SpriteSheet& sheet, Scene& scene) {
    if (!frames) return;
    const yaml::Value image = member(page, "image");
    const ImageSource whole{.path = image_path(page, only_page, scene),
                            .where = image ? image.where() : frames.where_key(),
                            .premultiplied = says_premultiplied(page)};
    scene.sources.push_back(whole.path);
    std::optional<yaml::Value> grid_cell;
    std::set<std::string_view> names;
    for (const yaml::Value& frame : frames.is_list() ? frames.items() : frames.entries()) {
        if (const yaml::Value mesh = member(frame, "vertices"))
            mesh.error("frames packed as polygons may overlap; export with the trim mode Trim, not Polygon");
        const bool cropped = place_frame(frame, sheet.frames.emplace_back(whole));
        const std::string_view name = frames.is_list() ? member(frame, "filename").text().value_or("") : frame.key();
        sheet.names.add(name);
        const auto milliseconds = member(frame, "duration").number(0.001, most_milliseconds);
        // Aseprite crops only to split a grid, and gives each cell the name of its frame.
        if (!names.insert(name).second && !name.empty() && cropped && milliseconds && !grid_cell) grid_cell = frame;
        sheet.timed = sheet.timed || milliseconds;
        sheet.durations.push_back(
            std::max<std::int64_t>(1, std::llround(milliseconds.value_or(usual_milliseconds) * scene.tick_rate)));
    }
    if (!grid_cell) return;
    sheet.timed = false;
    if (names.size() > 1 || !member(page, "frameTags").items().empty())
        grid_cell->error("this is one cell of an animation's frame; export without Split Grid (--split-grid)");
}

std::vector<PivotSlice> read_slices(const yaml::Value& slices) {
    std::vector<PivotSlice> read;
    for (const yaml::Value& slice : slices.items())
        read.push_back({std::string(member(slice, "name").text().value_or("")), pivots_of(slice)});
    return read;
}

void set_pivots(std::span<const PivotSlice> slices, std::span<const int> source_frames, SpriteSheet& sheet) {
    const PivotSlice* chosen = nullptr;
    for (const PivotSlice& slice : slices) {
        if (!slice.pivots.empty() && (chosen == nullptr || slice.name == "pivot")) chosen = &slice;
    }
    if (chosen == nullptr) return;
    for (int index = 0; index < std::ssize(sheet.frames); ++index) {
        const auto next = chosen->pivots.upper_bound(source_frames.empty() ? index : source_frames[index]);
        sheet.frames[index].pivot = (next == chosen->pivots.begin() ? next : std::prev(next))->second;
    }
}

}  // namespace laige::sheets
