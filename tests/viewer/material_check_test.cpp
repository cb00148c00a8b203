#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class MaterialCheck : public testing::Test {
protected:
    std::string errors_of(const std::string& materials, const std::string& command = "bake") const {
        workspace.write("scene.yaml", "materials:\n" + materials);
        const Outcome outcome = run_laige(workspace, {command, "scene.yaml"});
        EXPECT_EQ(outcome.status, outcome.err.empty() ? 0 : 1) << outcome.err;
        return outcome.err;
    }

    const std::string misspelt = R"(  glow:
    code: |
      vec4 material(vec4 colour) {

          return colur;
      }
)";
    SmallWorkspace workspace;
};

TEST_F(MaterialCheck, AFaultIsNamedByItsLineAndLeavesTheEarlierPack) {
    ASSERT_EQ(errors_of(replaced(misspelt, "colur", "colour")), "");
    const std::string good = workspace.read("pack.bin");
    for (const char* command : {"bake", "render"}) {
        EXPECT_THAT(errors_of(misspelt, command),
                    testing::AllOf(StartsWith("scene.yaml:6:11: error: material 'glow' does not compile: "),
                                   HasSubstr("colur")));
    }
    EXPECT_EQ(workspace.read("pack.bin"), good);
}

TEST_F(MaterialCheck, EachMaterialIsReportedInItsOwnFile) {
    workspace.write("fx/wave.glsl", "\xEF\xBB\xBF// waves\r\nvec4 material(vec4 c) {\r\n\treturn c * speed;\r\n}\r\n");
    const std::string errors = errors_of(misspelt + "  wave: {file: fx/wave.glsl, parameters: {sped: 1}}\n");
    EXPECT_THAT(errors, StartsWith("fx/wave.glsl:3:2: error: material 'wave' does not compile: "));
    EXPECT_THAT(errors, HasSubstr("\nscene.yaml:6:11: error: material 'glow'"));
}

TEST_F(MaterialCheck, FaultsWithoutALineOfTheirOwnAreNamedAtTheCode) {
    EXPECT_THAT(errors_of(R"(  a: {code: "vec4 material(vec4 c) {\n\n return d;\n}"})"),
                StartsWith("scene.yaml:2:13: error: material 'a' does not compile at line 3 of its code: "));
    EXPECT_THAT(errors_of("  a: {code: float unused;}"), StartsWith("scene.yaml:2:13: error: material 'a' does not"));
    EXPECT_THAT(errors_of("  a: {code: 'vec4 material(vec4 c) { return c; }', parameters: {while: 1}}"),
                StartsWith("scene.yaml:2:13: error: material 'a' does not compile, as GLSL refuses a parameter"));
}

TEST_F(MaterialCheck, WhatOnlyEsRefusesIsAWarningUnlessThePackIsForEs) {
    workspace.write("scene.yaml", "materials:\n" + replaced(misspelt, "colur", "colour * 2"));
    const std::string fault = "material 'glow' does not compile for WebGL or OpenGL ES: ";
    const Outcome for_es = run_laige(workspace, {"bake", "scene.yaml", "--es"});
    EXPECT_EQ(for_es.status, 1);
    EXPECT_THAT(for_es.err, StartsWith("scene.yaml:6:11: error: " + fault));
    EXPECT_FALSE(std::filesystem::exists(workspace / "pack.bin"));

    const Outcome plain = run_laige(workspace, {"bake", "scene.yaml"});
    EXPECT_EQ(plain.status, 0);
    EXPECT_THAT(plain.err, StartsWith("scene.yaml:6:11: warning: " + fault));
    EXPECT_EQ(run_laige(workspace, {"render", "pack.bin"}).status, 0);
}

TEST_F(MaterialCheck, AMachineWithoutOpenGlStillBakes) {
    workspace.write("scene.yaml", "materials:\n" + misspelt);
    const auto without_drivers = [&](const std::string& command) {
        return Process(workspace, {"env", "__EGL_VENDOR_LIBRARY_FILENAMES=none", LAIGE_PROGRAM, command, "scene.yaml"})
            .wait();
    };
    ASSERT_THAT(without_drivers("render").err, HasSubstr("no EGL driver"));
    EXPECT_EQ(without_drivers("bake").status, 0);
}

TEST_F(MaterialCheck, OnlyMaterialsLoadADriver) {
    const auto loads_driver = [&](const std::string& scene) {
        workspace.write("scene.yaml", scene);
        Process bake(workspace, {"env", "LD_DEBUG=files", LAIGE_PROGRAM, "bake", "scene.yaml"});
        return bake.wait().err.find("libEGL_") != std::string::npos;
    };
    EXPECT_FALSE(loads_driver(small_scene));
    EXPECT_TRUE(loads_driver("materials:\n" + misspelt));
}

TEST_F(MaterialCheck, WatchingGoesOnAfterAFault) {
    workspace.write("scene.yaml", "materials:\n" + misspelt);
    const Process watcher(workspace, {LAIGE_PROGRAM, "bake", "scene.yaml", "--watch"});
    ASSERT_TRUE(eventually([&] { return watcher.err().starts_with("scene.yaml:6:11: error: material"); }));
    EXPECT_FALSE(std::filesystem::exists(workspace / "pack.bin"));
    workspace.write("scene.yaml", "materials:\n" + replaced(misspelt, "colur", "colour"));
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(workspace / "pack.bin"); }));
}

}  // namespace
}  // namespace laige::test
