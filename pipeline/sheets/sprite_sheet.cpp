#include "sheets/sprite_sheet.hpp"

#include "sheets/sheet_parts.hpp"

namespace laige {

SpriteSheet read_sprite_sheet(const std::filesystem::path& path, const Location& named_at, Scene& scene,
                              Diagnostics& diagnostics) {
    using sheets::member;
    SpriteSheet sheet;
    auto text = sheets::read_json_as_yaml(path, named_at, diagnostics);
    if (!text) return sheet;
    const yaml::Document document(path, std::move(*text), diagnostics);
    const yaml::Value root(document, document.root(), "sheet");
    if (!root) return sheet;
    if (!root.is_map() || (!member(root, "frames") && !member(root, "textures"))) {
        root.error("this is not a sprite sheet, since it has no 'frames'; export it as JSON Hash or JSON Array");
        return sheet;
    }
    const yaml::Value meta = member(root, "meta");
    sheets::read_page(member(root, "frames"), member(meta, "image"), sheet, scene);
    for (const yaml::Value& page : member(root, "textures").items())
        sheets::read_page(sheets::required_member(page, "frames"), sheets::required_member(page, "image"), sheet,
                          scene);
    if (sheet.frames.empty()) {
        root.error("the sheet has no frames");
        return sheet;
    }
    sheets::read_slice_pivots(member(meta, "slices"), sheet);
    sheets::read_tags(member(meta, "frameTags"), sheet);
    sheets::read_animations(member(root, "animations"), sheet);
    return sheet;
}

}  // namespace laige
