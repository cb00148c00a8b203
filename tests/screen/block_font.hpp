#pragma once

#include <string>

#include "support/stage.hpp"

namespace laige::test {

/// A BMFont on two pages, whose glyphs are plain blocks: A is 4 by 6, V 5 by 6, j 2 by 8 and the emoji 3 by 3.
inline const std::string block_font =
    R"(info face="Block "Sans"" size=8 unicode=1 padding=0,0,0,0
common lineHeight=10 base=7 scaleW=16 scaleH=16 pages=2 packed=0
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=5
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65 x=1 y=1 width=4 height=6 xoffset=1 yoffset=1 xadvance=6 page=0 chnl=15
char id=86 x=8 y=1 width=5 height=6 xoffset=0 yoffset=1 xadvance=7 page=0 chnl=15
char id=106 x=2 y=3 width=2 height=8 xoffset=-1 yoffset=2 xadvance=2 page=1 chnl=15
char id=128512 x=9 y=9 width=3 height=3 xoffset=0 yoffset=4 xadvance=4 page=1 chnl=15
kernings count=1
kerning first=65 second=86 amount=-1
)";

inline void fill(Image& image, glm::ivec2 corner, glm::ivec2 size, Colour colour = white) {
    for (int place = 0; place < size.x * size.y; ++place)
        image[corner + glm::ivec2(place % size.x, place / size.x)] = colour;
}

/// Has that font as font.fnt.
class BlockFontStage : public Stage {
protected:
    BlockFontStage() {
        write_pages(white, transparent);
        workspace.write("font.fnt", block_font);
    }

    void write_pages(Colour ink, Colour paper) {
        std::array pages{Image({16, 16}, paper), Image({16, 16}, paper)};
        fill(pages[0], {1, 1}, {4, 6}, ink);
        fill(pages[0], {8, 1}, {5, 6}, ink);
        fill(pages[1], {2, 3}, {2, 8}, ink);
        fill(pages[1], {9, 9}, {3, 3}, ink);
        workspace.write("page 0.png", pages[0]);
        workspace.write("page 1.png", pages[1]);
    }

    /// In the scene's first font.
    static Image picture_of(World& world, Text text, const Camera& camera = {{0, 0}, 1, {64, 48}}) {
        text.font = FontId{0};
        Frame& frame = world.begin_frame(camera);
        frame.add_text(text);
        return draw(world, frame);
    }

    /// What `sample` must look like with its top-left corner there.
    static Image sample_at(glm::ivec2 corner, int scale = 1, Colour ink = white) {
        Image image({64, 48}, grey);
        for (const glm::ivec4 box : {glm::ivec4(1, 1, 4, 6), {5, 1, 5, 6}, {14, 2, 2, 8}, {0, 14, 3, 3}})
            fill(image, corner + glm::ivec2(box.x, box.y) * scale, glm::ivec2(box.z, box.w) * scale, ink);
        return image;
    }

    static constexpr std::string_view sample = "AV j\n\U0001F600";
    const std::string scene = "background: '#82828c'\nfonts: {ui: {file: font.fnt}}\n";
};

}  // namespace laige::test
