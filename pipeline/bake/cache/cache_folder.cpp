#include "bake/cache/cache_folder.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "bake/cache/code_identity.hpp"

namespace laige {
namespace {

namespace fs = std::filesystem;

fs::path file_of(const fs::path& folder, std::span<const fs::path> scene_files, std::string_view topic,
                 std::string_view extension) {
    const std::optional<Digest> code = code_identity();
    if (folder.empty() || !code) return {};
    Hasher hasher(topic);
    hasher.add(*code);
    for (const fs::path& scene_file : scene_files) {
        std::error_code ignored;
        hasher.add(fs::canonical(scene_file, ignored).string());
    }
    const Digest name = hasher.digest();
    return folder / fmt::format("{:016x}{:016x}{}", name.high, name.low, extension);
}

}  // namespace

fs::path cache_file_of(const fs::path& folder, std::span<const Scene> scenes) {
    std::vector<fs::path> files;
    for (const Scene& scene : scenes) files.emplace_back(scene.where.file ? *scene.where.file : scene.name);
    return file_of(folder, files, "scenes", ".bake");
}

fs::path notes_file_of(const fs::path& folder, std::span<const fs::path> scene_files, std::string_view topic) {
    return file_of(folder, scene_files, topic, ".notes");
}

void make_cache_folder(const fs::path& folder) {
    std::error_code ignored;
    if (fs::create_directories(folder, ignored)) fs::permissions(folder, fs::perms::owner_all, ignored);
}

void mark_as_used(const fs::path& cache_file) {
    std::error_code ignored;
    fs::last_write_time(cache_file, fs::file_time_type::clock::now(), ignored);
}

void trim_files_like(const fs::path& cache_file) {
    struct File {
        fs::file_time_type used;
        std::uintmax_t size;
        fs::path path;
    };
    const fs::path extension = cache_file.extension();
    std::vector<File> files;
    std::error_code error;
    for (fs::directory_iterator entry(cache_file.parent_path(), error), end; entry != end; entry.increment(error)) {
        if (entry->path().extension() != extension) continue;
        const File file{entry->last_write_time(error), entry->file_size(error), entry->path()};
        if (!error) files.push_back(file);
    }
    std::ranges::sort(files, std::greater(), &File::used);
    std::uintmax_t bytes = 0;
    std::size_t kept = 0;
    for (const File& file : files) {
        if (kept == most_cache_files || file.size > most_cache_bytes - bytes) {
            fs::remove(file.path, error);
        } else {
            bytes += file.size;
            ++kept;
        }
    }
}

}  // namespace laige
