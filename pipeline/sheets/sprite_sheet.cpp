#include "sheets/sprite_sheet.hpp"

#include <deque>

#include <fmt/format.h>

#include "sheets/sheet_parts.hpp"

namespace laige {
namespace sheets {
namespace {

/// A sheet's JSON file, and those of the other pages of a multipack.
class SheetFiles {
public:
    SheetFiles(const std::filesystem::path& path, const Location& named_at, Scene& scene, Diagnostics& diagnostics) {
        wanted_.push_back({path, named_at});
        for (std::size_t next = 0; next < wanted_.size(); ++next) {
            if (next > 0) scene.sources.push_back(wanted_[next].path);
            if (open(wanted_[next], diagnostics)) continue;
            roots_.clear();
            return;
        }
    }

    /// The named file's first. Empty after an error.
    std::span<const yaml::Value> roots() const { return roots_; }

private:
    static constexpr std::size_t most_files = 256;

    struct Wanted {
        std::filesystem::path path;
        Location named_at;
    };

    bool open(const Wanted& file, Diagnostics& diagnostics) {
        auto text = read_json_as_yaml(file.path, file.named_at, diagnostics);
        if (!text) return false;
        const yaml::Document& document = documents_.emplace_back(file.path, std::move(*text), diagnostics);
        const yaml::Value root(document, document.root(), "sheet");
        if (!root) return false;
        if (!root.is_map() || (!member(root, "frames") && !member(root, "textures"))) {
            root.error("this is not a sprite sheet, since it has no 'frames'; export it as JSON Hash or JSON Array");
            return false;
        }
        roots_.push_back(root);
        return std::ranges::all_of(member(member(root, "meta"), "related_multi_packs").items(),
                                   [&](const yaml::Value& related) { return want(related); });
    }

    bool want(const yaml::Value& related) {
        const auto path = related.path();
        if (!path) return false;
        const std::filesystem::path normal = path->lexically_normal();
        if (std::ranges::any_of(wanted_, [&](const Wanted& file) { return file.path.lexically_normal() == normal; }))
            return true;
        wanted_.push_back({*path, related.where()});
        if (wanted_.size() > most_files) related.error(fmt::format("a multipack has at most {} files", most_files));
        return wanted_.size() <= most_files;
    }

    std::deque<Wanted> wanted_;
    std::deque<yaml::Document> documents_;
    std::vector<yaml::Value> roots_;
};

void read_pages(const yaml::Value& root, SpriteSheet& sheet, Scene& scene) {
    const std::vector<yaml::Value> textures = member(root, "textures").items();
    read_page(member(root, "frames"), member(root, "meta"), textures.empty(), sheet, scene);
    for (const yaml::Value& page : textures) {
        required_member(page, "image");
        read_page(required_member(page, "frames"), page, textures.size() == 1, sheet, scene);
    }
}

void read_clips_and_pivots(std::span<const yaml::Value> roots, SpriteSheet& sheet, Diagnostics& diagnostics) {
    const yaml::Value meta = member(roots.front(), "meta");
    std::vector<SheetTag> tags = read_tags(member(meta, "frameTags"));
    if (!are_within_limits(tags, diagnostics)) return;
    if (sheet.timed) restore_order(sheet);
    set_pivots(read_slices(member(meta, "slices")), place_tags(tags, sheet, diagnostics), sheet);
    add_tag_clips(tags, sheet, diagnostics);
    std::vector<yaml::Value> animations;
    for (const yaml::Value& root : roots)
        std::ranges::copy(member(root, "animations").entries(), std::back_inserter(animations));
    add_animations(animations, sheet);
    if (sheet.clips.empty()) add_numbered_clips(sheet, roots.front().where());
}

}  // namespace
}  // namespace sheets

SpriteSheet read_sprite_sheet(const std::filesystem::path& path, const Location& named_at, Scene& scene,
                              Diagnostics& diagnostics) {
    SpriteSheet sheet;
    const sheets::SheetFiles files(path, named_at, scene, diagnostics);
    for (const yaml::Value& root : files.roots()) sheets::read_pages(root, sheet, scene);
    if (!sheet.frames.empty()) {
        sheets::read_clips_and_pivots(files.roots(), sheet, diagnostics);
    } else if (!files.roots().empty()) {
        files.roots().front().error("the sheet has no frames");
    }
    return sheet;
}

}  // namespace laige
