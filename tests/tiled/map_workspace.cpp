#include "tiled/map_workspace.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <zlib.h>
#include <zstd.h>

#include "support/process.hpp"

namespace laige::test {
namespace {

Image sheet_of(glm::ivec2 tile, glm::ivec2 count, int margin, int spacing) {
    Image image(2 * margin + count * (tile + spacing) - spacing, {255, 255, 0, 255});
    for (int index = 0; index < count.x * count.y; ++index) {
        const glm::ivec2 corner = margin + glm::ivec2(index % count.x, index / count.x) * (tile + spacing);
        for (int y = 0; y < tile.y; ++y) {
            for (int x = 0; x < tile.x; ++x)
                image[corner + glm::ivec2(x, y)] = quarter_colour(index, 2 * y / tile.y * 2 + 2 * x / tile.x);
        }
    }
    return image;
}

Image without_margins(const Image& image) {
    const PixelBox box = drawn_box(image);
    Image part(box.max - box.min, transparent);
    for (int y = 0; y < part.size.y; ++y) {
        for (int x = 0; x < part.size.x; ++x) part[{x, y}] = image[glm::ivec2(box.min) + glm::ivec2(x, y)];
    }
    return part;
}

std::vector<unsigned char> compressed(std::vector<unsigned char> bytes, const std::string& method) {
    std::vector<unsigned char> out(bytes.size() + 1024);
    if (method == "zstd") {
        out.resize(ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
        return out;
    }
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = bytes.data();
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

}  // namespace

Colour quarter_colour(int tile, int quarter) {
    return {static_cast<std::uint8_t>(40 + 60 * tile), static_cast<std::uint8_t>(40 + 60 * quarter), 120, 255};
}

std::string sheet_tileset(const std::string& attributes, const std::string& inner) {
    return fmt::format(
        R"(<tileset firstgid="1" name="art" tilewidth="80" tileheight="64" {}><image source="sheet.png"/>{}</tileset>)",
        attributes, inner);
}

std::string tile_layer(const std::string& attributes, const std::string& cells) {
    return fmt::format(R"(<layer width="3" height="3" {}><data encoding="csv">{}</data></layer>)", attributes, cells);
}

std::string lone_tile(std::uint32_t gid, const std::string& attributes) {
    return tile_layer(attributes, fmt::format("{},0,0,0,0,0,0,0,0", gid));
}

std::string with_layers(const std::string& layers) {
    return "map: {file: map.tmx, layers: {" + layers + "}}\n";
}

std::string tmx(const std::string& attributes, const std::string& parts) {
    return fmt::format("<map {} width=\"3\" height=\"3\">\n{}\n</map>\n", attributes, parts);
}

std::string base64_data(const std::vector<std::uint32_t>& gids, const std::string& method) {
    std::vector<unsigned char> bytes;
    for (const std::uint32_t gid : gids) {
        for (const int shift : {0, 8, 16, 24}) bytes.push_back(static_cast<unsigned char>(gid >> shift));
    }
    if (!method.empty()) bytes = compressed(bytes, method);
    const std::size_t bits = 8 * bytes.size();
    bytes.push_back(0);
    std::string text;
    for (std::size_t bit = 0; bit < bits; bit += 6) {
        const int digit = (bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63;
        text += std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")[digit];
    }
    text.resize((text.size() + 3) / 4 * 4, '=');
    return fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n</data>", method, text);
}

Object object_named(World& world, const char* name) {
    return must(world.objects().get(must(world.objects().find(name))));
}

PixelBox drawn_box(const Image& image) {
    PixelBox box{image.size, {0, 0}};
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            if (image[{x, y}].a == 0) continue;
            box = {glm::min(box.min, glm::dvec2(x, y)), glm::max(box.max, glm::dvec2(x + 1, y + 1))};
        }
    }
    if (box.max.x == 0) throw std::runtime_error("nothing is drawn");
    return box;
}

MapWorkspace::MapWorkspace() {
    write("sheet.png", sheet_of({80, 64}, {2, 2}, 0, 0));
    write("spaced.png", sheet_of({80, 64}, {2, 2}, 3, 5));
    write("post.png", sheet_of({24, 40}, {1, 1}, 0, 0));
}

World MapWorkspace::load(const std::string& map, const std::string& scene) {
    write("map.tmx", map);
    return must(World::create(bake(scene)));
}

std::string MapWorkspace::refusal(const std::string& map, const std::string& scene) const {
    write("map.tmx", map);
    return errors_of(scene);
}

Image MapWorkspace::picture(const std::string& map, const std::string& scene) {
    World world = load(map, scene);
    const PixelBox box = must(must(world.bounds()));
    const glm::dvec2 half = glm::ceil((box.max - box.min) / 2.0) + 2.0;
    return without_margins(
        draw(world, {world.projection().to_ground(glm::round((box.min + box.max) / 2.0)), 1, half * 2.0}));
}

void MapWorkspace::run_tiled(std::vector<std::string> command) const {
    // Not the folder's whole path: under Wine that is Windows's, which Tiled would take for the name of a folder to
    // make.
    command.insert(command.begin(), {"env", "QT_QPA_PLATFORM=offscreen", "HOME=."});
    const Outcome outcome = Process(*this, command).wait();
    if (outcome.status != 0) throw std::runtime_error("Tiled failed: " + outcome.err);
}

testing::AssertionResult MapWorkspace::draws_like_tiled(const std::string& map, int allowed) {
    return imports_like_tiled(map, "map: map.tmx", allowed);
}

testing::AssertionResult MapWorkspace::imports_like_tiled(const std::string& map, const std::string& scene,
                                                          int allowed) {
    // Tiled clips to the map's box, which only layers' offsets widen.
    write("wide.tmx", replaced(map, "</map>", R"(<objectgroup offsetx="-200" offsety="-200"/>
                                                 <objectgroup offsetx="200" offsety="200"/></map>)"));
    // tmxrasterizer reads no templates.
    if (map.find("template=") != std::string::npos)
        run_tiled({"tiled", "--export-map", "--detach-templates", "tmx", "wide.tmx", "wide.tmx"});
    run_tiled({"tmxrasterizer", "--no-smoothing", "wide.tmx", "wide.png"});
    const Image want = without_margins(must(read_image(*this / "wide.png")));
    const Image got = picture(map, scene);
    write("got.png", got);
    write("want.png", want);
    if (got.size != want.size) return testing::AssertionFailure() << "got.png and want.png differ in size";
    int wrong = 0;
    for (std::size_t i = 0; i < got.pixels.size(); ++i) {
        const auto& [a, b] = std::tie(got.pixels[i], want.pixels[i]);
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) > 4) ++wrong;
    }
    if (wrong <= allowed) return testing::AssertionSuccess();
    return testing::AssertionFailure() << wrong << " pixels differ between got.png and want.png";
}

}  // namespace laige::test
