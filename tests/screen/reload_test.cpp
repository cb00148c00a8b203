#include <random>

#include <fmt/format.h>

#include "support/gl.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

/// What the driver is made to say, and what it was asked.
struct Driver {
    GLint largest_texture = 0;  ///< 0 for its own.
    int failing_allocations = 0;
    bool is_out_of_memory = false;
    std::size_t atlas_texels = 0;
    int live_objects = 0;
} driver;

void get_integer(GLenum name, GLint* value) {
    LAIGE_GL(glGetIntegerv)(name, value);
    if (name == GL_MAX_TEXTURE_SIZE && driver.largest_texture > 0) *value = driver.largest_texture;
}

GLenum get_error() {
    return std::exchange(driver.is_out_of_memory, false) ? GL_OUT_OF_MEMORY : LAIGE_GL(glGetError)();
}

void allocate(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLsizei depth, GLint border,
              GLenum format, GLenum type, const void* texels) {
    driver.is_out_of_memory = driver.failing_allocations-- > 0;
    LAIGE_GL(glTexImage3D)(target, level, internal, width, height, depth, border, format, type, texels);
}

void upload(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height, GLsizei depth,
            GLenum format, GLenum type, const void* texels) {
    driver.atlas_texels += static_cast<std::size_t>(width) * height;
    LAIGE_GL(glTexSubImage3D)(target, level, x, y, z, width, height, depth, format, type, texels);
}

GlFunction watching_loader(const char* name) {
    const auto any = [](auto* function) { return reinterpret_cast<GlFunction>(function); };
    const std::map<std::string_view, GlFunction> watched{
        {"glGetIntegerv", any(get_integer)},
        {"glGetError", any(get_error)},
        {"glTexImage3D", any(allocate)},
        {"glTexSubImage3D", any(upload)},
        {"glGenTextures", any(+[](GLsizei count, GLuint* names) {
             driver.live_objects += count;
             LAIGE_GL(glGenTextures)(count, names);
         })},
        {"glDeleteTextures", any(+[](GLsizei count, const GLuint* names) {
             driver.live_objects -= static_cast<int>(count - std::count(names, names + count, 0U));
             LAIGE_GL(glDeleteTextures)(count, names);
         })},
        {"glCreateProgram", any(+[] {
             ++driver.live_objects;
             return LAIGE_GL(glCreateProgram)();
         })},
        {"glDeleteProgram", any(+[](GLuint program) {
             --driver.live_objects;
             LAIGE_GL(glDeleteProgram)(program);
         })}};
    return watched.contains(name) ? watched.at(name) : cli::Offscreen::loader()(name);
}

class Reload : public Stage {
protected:
    Reload() {
        driver = {};
        gpu();
        for (int index = 0; index < 20; ++index) paint(index, {52, 52});
    }

    /// Noise in a triangle, so that its mipmaps and its outline are its own.
    void paint(int index, glm::ivec2 size) {
        Image image(size, transparent);
        const bool flipped = random() % 2 == 0;
        for (int place = 0; Colour & pixel : image.pixels) {
            const glm::ivec2 at(place % size.x, place / size.x);
            ++place;
            if ((flipped ? at.x : size.x - 1 - at.x) * size.y <= at.y * size.x)
                pixel = std::bit_cast<Colour>(static_cast<std::uint32_t>(random()) | 0xFF000000);
        }
        workspace.write(fmt::format("{}.png", index), image);
    }

    Pack bake(const std::string& more = "", int count = 16, int page_size = 128) {
        std::string scene = fmt::format("background: '#000000'\natlas: {{page_size: {}}}\nsprites:\n", page_size);
        for (int index = 0; index < count; ++index) scene += fmt::format("  s{0}: {{image: {0}.png}}\n", index);
        return workspace.bake(scene + more);
    }

    /// All its sprites, at a zoom that reads the pages and at two that read the mipmaps.
    testing::AssertionResult draws(Renderer& renderer, const Pack& pack) {
        World world = must(World::create(pack));
        Renderer fresh = must(Renderer::create(pack, watching_loader));
        for (const double zoom : {1.0, 0.5, 0.2}) {
            Frame& frame = world.begin_frame({{0, 0}, zoom, {320, 320}});
            for (std::uint32_t index = 0; index < pack.tables().sprites.size(); ++index) {
                const glm::dvec2 pixel = glm::dvec2(index % 5, index / 5) * 60.0 - 110.0;
                frame.add({.sprite = SpriteId{index},
                           .at = {world.projection().to_ground(pixel), 0},
                           .material = world.material("m").value_or(MaterialId())});
            }
            // Textures of different sizes round their samples differently.
            if (auto alike = alike_in_place(draw(renderer, frame), draw(fresh, frame), workspace); !alike)
                return alike << zoom;
        }
        return testing::AssertionSuccess();
    }

    /// The pages that it uploads.
    static std::uint64_t reload(Renderer& renderer, const Pack& pack) {
        const std::uint64_t before = renderer.pages_uploaded();
        driver.atlas_texels = 0;
        must(renderer.reload(pack));
        return renderer.pages_uploaded() - before;
    }

    static std::string material(const std::string& result) {
        return "materials: {m: {code: 'vec4 material(vec4 c) { return " + result + "; }'}}\n";
    }

    std::mt19937 random{1};
};

TEST_F(Reload, AChangeOfTextUploadsNoArt) {
    const Pack first = bake();
    Renderer renderer = must(Renderer::create(first, watching_loader));
    EXPECT_EQ(renderer.pages_uploaded(), 4);
    const Pack second = bake("objects: [{sprite: s3, at: [1, 1]}]\n");
    EXPECT_EQ(reload(renderer, second), 0);
    EXPECT_EQ(driver.atlas_texels, 0);
    EXPECT_TRUE(draws(renderer, second));

    World old = must(World::create(first));
    EXPECT_FALSE(renderer.draw(old.begin_frame({{0, 0}, 1, {8, 8}}).build()));
}

TEST_F(Reload, ARepaintedImageUploadsItsPageAlone) {
    // With the smaller limit, the mipmaps have layers of their own.
    for (const GLint largest : {0, 128}) {
        driver.largest_texture = largest;
        Renderer renderer = must(Renderer::create(bake(), watching_loader));
        for (const int index : {0, 7, 15}) {
            paint(index, {52, 52});
            const Pack pack = bake();
            EXPECT_EQ(reload(renderer, pack), 1);
            EXPECT_LT(driver.atlas_texels, 2 * 128 * 128);
            EXPECT_TRUE(draws(renderer, pack));
        }
    }
}

TEST_F(Reload, ANewParallaxImageLeavesTheOtherTexturesAlone) {
    Renderer renderer = must(Renderer::create(bake("parallax: [{image: 18.png, repeat: true}]"), watching_loader));
    const Pack pack = bake("parallax: [{image: 17.png, repeat: true}, {image: 18.png, repeat: true}]");
    EXPECT_EQ(reload(renderer, pack), 1);
    EXPECT_TRUE(draws(renderer, pack));
}

TEST_F(Reload, AnyRunOfChangesGivesWhatANewRendererDoes) {
    Renderer renderer = must(Renderer::create(bake(), watching_loader));
    int partial = 0;
    for (int round = 0, count = 16; round < 30; ++round) {
        if (round % 3 == 0) count = static_cast<int>(12 + random() % 9);
        paint(static_cast<int>(random() % count), {30 + random() % 28, 30 + random() % 28});
        const Pack pack = bake("", count);
        partial += reload(renderer, pack) < pack.tables().pages.size() ? 1 : 0;
        ASSERT_TRUE(draws(renderer, pack)) << round;
    }
    EXPECT_GT(partial, 5);
}

TEST_F(Reload, TakesNewMaterialsAndLeavesNothingOfTheOld) {
    Renderer renderer = must(Renderer::create(bake(material("c.bgra")), watching_loader));
    const int objects = driver.live_objects;
    EXPECT_EQ(reload(renderer, bake(material("c.grba"), 16, 256)), 1);
    const Pack pack = bake(material("c.rbga"));
    reload(renderer, pack);
    EXPECT_FALSE(renderer.reload(bake(material("nonsense"))));
    EXPECT_EQ(driver.live_objects, objects);
    EXPECT_TRUE(draws(renderer, pack));
}

TEST_F(Reload, AFailureLeavesItDrawingTheOldPack) {
    const Pack first = bake();
    Renderer renderer = must(Renderer::create(first, watching_loader));
    paint(3, {52, 52});
    const auto refused = renderer.reload(bake(material("nonsense")));
    ASSERT_FALSE(refused);
    EXPECT_TRUE(refused.error().message.starts_with("material 'm' does not compile"));
    EXPECT_TRUE(draws(renderer, first));

    // By then a page has been overwritten.
    const Pack second = bake("parallax: [{image: 18.png}]");
    driver.failing_allocations = 1;
    const auto starved = renderer.reload(second);
    ASSERT_FALSE(starved);
    EXPECT_EQ(starved.error().code, ErrorCode::budget);
    EXPECT_TRUE(draws(renderer, first));

    driver.failing_allocations = 2;
    EXPECT_FALSE(renderer.reload(second));
    EXPECT_FALSE(renderer.draw(must(World::create(first)).begin_frame({{0, 0}, 1, {8, 8}}).build()));
    reload(renderer, second);
    EXPECT_TRUE(draws(renderer, second));
}

}  // namespace
}  // namespace laige::test
