#include "support/workspace.hpp"

#include <iostream>
#include <random>

#include <gtest/gtest.h>

#include "laige/bake.hpp"
#include "laige/files.hpp"
#include "windows/linux_packs.hpp"

namespace laige::test {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) throw std::logic_error("the text lacks " + std::string(from));
    return text.replace(at, from.size(), to);
}

Workspace::Workspace() {
    do {
        folder_ = std::filesystem::temp_directory_path() / ("laige-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(folder_));
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(cache_home(), ignored);
    if (testing::Test::HasFailure()) {
        std::cerr << "files are kept in " << folder_ << '\n';
        return;
    }
    std::filesystem::remove_all(folder_, ignored);
}

void Workspace::write(const std::string& name, const std::string& text) const {
    must(replace_file(folder_ / name, text));
}

void Workspace::write(const std::string& name, const Image& image) const {
    must(write_png(folder_ / name, image));
}

std::string Workspace::read(const std::string& name) const {
    return read_file(folder_ / name, 1 << 30).value_or("");
}

std::vector<std::byte> Workspace::bake_files(const std::vector<std::string>& names) const {
    Diagnostics diagnostics;
    std::vector<Scene> scenes;
    scenes.reserve(names.size());
    for (const std::string& name : names) scenes.push_back(read_scene(folder_ / name, diagnostics));
    auto bytes = laige::bake(scenes, diagnostics);
    if (!bytes) throw std::invalid_argument(diagnostics.report());
#ifdef _WIN32
    expect_same_pack_on_linux(*this, names, *bytes);
#endif
    return std::move(*bytes);
}

std::vector<std::byte> Workspace::bytes_of(const std::string& scene) const {
    write("scene.yaml", scene);
    return bake_files({"scene.yaml"});
}

Pack Workspace::bake(const std::string& scene) {
    return must(Pack::from_memory(packs_.emplace_back(bytes_of(scene))));
}

std::string Workspace::errors_of(const std::string& scene) const {
    try {
        bytes_of(scene);
        return {};
    } catch (const std::invalid_argument& errors) {
        std::string text = errors.what();
        const std::string prefix = (folder_ / "").string();
        while (text.find(prefix) != std::string::npos) text = replaced(text, prefix, "");
        return text;
    }
}

}  // namespace laige::test
