// What the tests call of the pipeline, which is not built for Arm. Under qemu-user they can start the host's laige.
#include <fstream>
#include <iterator>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "laige/bake.hpp"
#include "laige/files.hpp"
#include "support/process.hpp"

namespace laige {

Result<std::string> read_file(const std::filesystem::path& path, std::uintmax_t /*most_bytes*/) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return fail(ErrorCode::io, "cannot read " + path.string());
    return std::string(std::istreambuf_iterator<char>(file), {});
}

Result<> replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    std::filesystem::create_directories(path.parent_path());
    const std::string beside = path.string() + ".new";
    std::ofstream file(beside, std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush())
        return fail(ErrorCode::io, "cannot write " + path.string());
    std::filesystem::rename(beside, path);
    return {};
}

Result<> write_png(const std::filesystem::path& path, const Image& image) {
    std::filesystem::create_directories(path.parent_path());
    if (stbi_write_png(path.c_str(), image.size.x, image.size.y, 4, image.pixels.data(), 0) == 0)
        return fail(ErrorCode::io, "cannot write " + path.string());
    return {};
}

Scene read_scene(const std::filesystem::path& path, Diagnostics& /*diagnostics*/, const HoldsBackEdits& /*holds_back*/,
                 BakeNotes* /*notes*/) {
    Scene unread;
    unread.where = Location::start_of(path);
    return unread;
}

std::optional<std::vector<std::byte>> bake(std::span<const Scene> scenes, Diagnostics& /*diagnostics*/,
                                           const ProgressListener& /*listener*/,
                                           const std::filesystem::path& /*cache_folder*/) {
    const test::Workspace beside;
    std::vector<std::string> arguments{"bake"};
    for (const Scene& scene : scenes) arguments.push_back(*scene.where.file);
    const test::Outcome outcome = test::run_laige(beside, arguments);
    // As `Workspace` throws them.
    if (outcome.status != 0) throw std::invalid_argument(outcome.err);
    const std::string pack = beside.read("pack.bin");
    const auto bytes = std::as_bytes(std::span(pack));
    return std::vector(bytes.begin(), bytes.end());
}

}  // namespace laige
