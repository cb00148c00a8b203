#include <thread>
#include <tuple>
#include <utility>

#include "support/gl.hpp"
#include "support/stage.hpp"

// The renderer as a guest in a game's own context.
namespace laige::test {
namespace {

const Camera overview{{1.5, 1}, 1, {160, 120}};

/// One layer needs the depth buffer, and the other does not.
const std::string two_layers = small_scene + "  - {sprite: pawn, at: [2.5, 0.5], layer: 1}\nbackground: '#000000'\n";

class GameContext : public Stage {
protected:
    void SetUp() override {
        must(context->resize(overview.viewport));
        renderer = new_renderer();
        usual = picture();
        // The middles of two tops, and of the pawn on layer 1.
        ASSERT_EQ((usual[{96, 44}]), green);
        ASSERT_EQ((usual[{64, 36}]), grey);
        ASSERT_EQ((usual[{128, 46}]), red);
    }

    std::unique_ptr<Renderer> new_renderer() const {
        return std::make_unique<Renderer>(must(Renderer::create(world.pack(), cli::Offscreen::loader())));
    }

    Image picture() {
        must(renderer->draw(world.begin_frame(overview).build()));
        return context->read(overview.viewport);
    }

    /// A new framebuffer with a depth buffer, bound.
    static GLuint framebuffer_of(GLenum format, int samples) {
        GLuint framebuffer = 0;
        LAIGE_GL(glGenFramebuffers)(1, &framebuffer);
        LAIGE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
        for (const auto& [attachment, kind] : {std::pair<GLenum, GLenum>(GL_COLOR_ATTACHMENT0, format),
                                               {GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8}}) {
            GLuint buffer = 0;
            LAIGE_GL(glGenRenderbuffers)(1, &buffer);
            LAIGE_GL(glBindRenderbuffer)(GL_RENDERBUFFER, buffer);
            LAIGE_GL(glRenderbufferStorageMultisample)(GL_RENDERBUFFER, samples, kind, overview.viewport.x,
                                                       overview.viewport.y);
            LAIGE_GL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        }
        return framebuffer;
    }

    static GLint integer(GLenum name) {
        std::array<GLint, 4> values{};
        LAIGE_GL(glGetIntegerv)(name, values.data());
        return values.front();
    }

    std::unique_ptr<cli::Offscreen> context = std::make_unique<cli::Offscreen>(strict_context());
    World world = world_of(two_layers);
    std::unique_ptr<Renderer> renderer;
    Image usual;
};

TEST_F(GameContext, WhateverStateTheGameLeavesThePictureIsTheSame) {
    framebuffer_of(GL_SRGB8_ALPHA8, 0);
    for (const GLenum capability :
         {GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST,
          GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD,
          GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST})
        LAIGE_GL(glEnable)(capability);
    LAIGE_GL(glCullFace)(GL_FRONT_AND_BACK);
    LAIGE_GL(glLogicOp)(GL_INVERT);
    LAIGE_GL(glStencilFunc)(GL_NEVER, 0, 0);
    LAIGE_GL(glDepthFunc)(GL_NEVER);
    LAIGE_GL(glDepthRange)(0.9, 1);
    LAIGE_GL(glDepthMask)(GL_FALSE);
    LAIGE_GL(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    LAIGE_GL(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
    LAIGE_GL(glBlendEquation)(GL_MIN);
    LAIGE_GL(glScissor)(0, 0, 1, 1);
    LAIGE_GL(glActiveTexture)(GL_TEXTURE5);
    LAIGE_GL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, 3);
    GLuint sampler = 0;
    LAIGE_GL(glGenSamplers)(1, &sampler);
    for (GLuint unit = 0; unit < 8; ++unit) LAIGE_GL(glBindSampler)(unit, sampler);
    renderer = new_renderer();
    EXPECT_TRUE(same(picture(), usual, workspace));
}

TEST_F(GameContext, ItLeavesTheStateThatTheManualLists) {
    const GLuint framebuffer = framebuffer_of(GL_RGBA8, 0);
    picture();
    const std::vector<std::pair<GLenum, GLint>> listed{{GL_DRAW_FRAMEBUFFER_BINDING, framebuffer},
                                                       {GL_BLEND, 1},
                                                       {GL_BLEND_SRC_RGB, GL_ONE},
                                                       {GL_BLEND_DST_RGB, GL_ONE_MINUS_SRC_ALPHA},
                                                       {GL_DEPTH_FUNC, GL_LEQUAL},
                                                       {GL_DEPTH_WRITEMASK, 1},
                                                       {GL_COLOR_WRITEMASK, 1},
                                                       {GL_MULTISAMPLE, 1},
                                                       {GL_DEPTH_TEST, 0},
                                                       {GL_SCISSOR_TEST, 0},
                                                       {GL_DITHER, 0},
                                                       {GL_ACTIVE_TEXTURE, GL_TEXTURE0},
                                                       {GL_SAMPLER_BINDING, 0},
                                                       {GL_CURRENT_PROGRAM, 0},
                                                       {GL_VERTEX_ARRAY_BINDING, 0}};
    for (const auto& [name, value] : listed) EXPECT_EQ(integer(name), value) << std::hex << name;
}

TEST_F(GameContext, TheGamesUploadSettingsAndOtherTextureUnitsStay) {
    GLuint texture = 0;
    GLuint buffer = 0;
    LAIGE_GL(glGenTextures)(1, &texture);
    LAIGE_GL(glActiveTexture)(GL_TEXTURE3);
    LAIGE_GL(glBindTexture)(GL_TEXTURE_2D, texture);
    LAIGE_GL(glGenBuffers)(1, &buffer);
    LAIGE_GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, buffer);
    LAIGE_GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    LAIGE_GL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, 7);

    renderer = new_renderer();
    EXPECT_TRUE(same(picture(), usual, workspace));
    EXPECT_EQ(integer(GL_PIXEL_UNPACK_BUFFER_BINDING), static_cast<GLint>(buffer));
    EXPECT_EQ(integer(GL_UNPACK_ALIGNMENT), 1);
    EXPECT_EQ(integer(GL_UNPACK_ROW_LENGTH), 7);
    LAIGE_GL(glActiveTexture)(GL_TEXTURE3);
    EXPECT_EQ(integer(GL_TEXTURE_BINDING_2D), static_cast<GLint>(texture));
}

TEST_F(GameContext, AMultisampledFramebufferGetsTheSamePicture) {
    const GLuint resolved = framebuffer_of(GL_RGBA8, 0);
    framebuffer_of(GL_RGBA8, 4);
    must(renderer->draw(world.begin_frame(overview).build()));
    LAIGE_GL(glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, resolved);
    LAIGE_GL(glBlitFramebuffer)(0, 0, 160, 120, 0, 0, 160, 120, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    LAIGE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, resolved);
    EXPECT_TRUE(same(context->read(overview.viewport), usual, workspace));
}

TEST_F(GameContext, AfterALostContextANewRendererDrawsAndTheOldOneDeletesNothing) {
    context.reset();
    context = std::make_unique<cli::Offscreen>(strict_context());
    must(context->resize(overview.viewport));
    // The new renderer's objects get the very names that the old one's had.
    renderer = new_renderer();
    EXPECT_TRUE(same(picture(), usual, workspace));
}

TEST_F(GameContext, ARendererDeletesItsObjects) {
    const auto count = [] {
        int objects = 0;
        for (GLuint name = 1; name < 100; ++name) {
            for (const auto is_object : {LAIGE_GL(glIsBuffer), LAIGE_GL(glIsTexture), LAIGE_GL(glIsSampler),
                                         LAIGE_GL(glIsVertexArray), LAIGE_GL(glIsProgram), LAIGE_GL(glIsShader)})
                objects += is_object(name);
        }
        return objects;
    };
    EXPECT_GT(count(), 3);
    renderer.reset();
    EXPECT_EQ(count(), 0);
}

int art_uploads = 0;

/// Stands in for a call that ends in a format, a type and pixels, and counts those that send 8-bit colours.
template <int slot, class... Arguments>
GlFunction counted(void (*driver)(Arguments...)) {
    static void (*forward)(Arguments...) = nullptr;
    forward = driver;
    return reinterpret_cast<GlFunction>(+[](Arguments... arguments) {
        const std::tuple all(arguments...);
        constexpr std::size_t count = sizeof...(Arguments);
        if (std::get<count - 3>(all) == GL_RGBA && std::get<count - 2>(all) == GL_UNSIGNED_BYTE) ++art_uploads;
        forward(arguments...);
    });
}

GlFunction counting_loader(const char* name) {
    const std::string_view wanted = name;
    if (wanted == "glTexImage2D") return counted<0>(LAIGE_GL(glTexImage2D));
    if (wanted == "glTexImage3D") return counted<1>(LAIGE_GL(glTexImage3D));
    if (wanted == "glTexSubImage2D") return counted<2>(LAIGE_GL(glTexSubImage2D));
    if (wanted == "glTexSubImage3D") return counted<3>(LAIGE_GL(glTexSubImage3D));
    return cli::Offscreen::loader()(name);
}

TEST_F(GameContext, OneRendererShowsTwoScenesSideBySideWithOneUpload) {
    workspace.write("day.yaml", two_layers);
    workspace.write("night.yaml", replaced(two_layers, "turf turf slab", "slab slab slab"));
    const auto bytes = workspace.bake_files({"day.yaml", "night.yaml"});
    const Pack pack = must(Pack::from_memory(bytes));
    std::array worlds{must(World::create(pack, {.scene = "day"})), must(World::create(pack, {.scene = "night"}))};
    art_uploads = 0;
    Renderer shared = must(Renderer::create(pack, counting_loader));
    EXPECT_GT(std::exchange(art_uploads, 0), 0);
    must(context->resize({320, 120}));
    for (int frame = 0; frame < 3; ++frame) {
        for (int side = 0; side < 2; ++side)
            must(shared.draw(worlds.at(side).begin_frame(overview).build(), {.origin = {160 * side, 0}}));
    }
    const Image both = context->read({320, 120});
    EXPECT_TRUE(same(context->read(overview.viewport), usual, workspace));
    EXPECT_EQ((both[{160 + 96, 44}]), grey);
    EXPECT_EQ(art_uploads, 0);
}

TEST_F(GameContext, WorldsOfOnePackRunOnTwoThreadsAndKeepTheirOwnEdits) {
    const auto raise_to = [pack = world.pack()](int height) {
        World own = must(World::create(pack));
        for (int step = 0; step <= 100 * height; ++step) {
            must(own.edit(TilemapId{0}, {0, 0}, {.height = step / 100}));
            must(own.begin_frame(overview).build());
        }
        EXPECT_EQ(must(own.ground_height({0.5, 0.5})), height);
    };
    std::thread other(raise_to, 2);
    raise_to(3);
    other.join();
    EXPECT_TRUE(same(picture(), usual, workspace));
}

}  // namespace
}  // namespace laige::test
