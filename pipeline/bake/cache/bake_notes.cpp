#include "laige/bake_notes.hpp"

#include <mutex>

#include "bake/cache/bake_cache.hpp"
#include "bake/cache/cache_folder.hpp"

namespace laige {

struct BakeNotes::Store {
    explicit Store(std::filesystem::path file) : cache(std::move(file)) { cache.load(); }

    template <class Fact>
    std::optional<Fact> recall(std::string_view kind, std::string_view subject) {
        const std::scoped_lock lock(mutex);
        return cache.recall<Fact>(Hasher(kind).add(subject).digest());
    }

    void remember(std::string_view kind, std::string_view subject, const auto& fact) {
        const std::scoped_lock lock(mutex);
        cache.remember(Hasher(kind).add(subject).digest(), fact);
    }

    std::mutex mutex;
    BakeCache cache;
};

BakeNotes::BakeNotes(const std::filesystem::path& cache_folder, std::span<const std::filesystem::path> scene_files,
                     std::string_view topic)
    : store_(std::make_unique<Store>(notes_file_of(cache_folder, scene_files, topic))) {}

BakeNotes::~BakeNotes() = default;

bool BakeNotes::has_passed(std::string_view subject) {
    return store_->recall<bool>("check", subject).has_value();
}

void BakeNotes::note_passed(std::string_view subject) {
    store_->remember("check", subject, true);
}

std::optional<BakeNotes::KnownImage> BakeNotes::image(std::string_view subject) {
    return store_->recall<KnownImage>("image", subject);
}

void BakeNotes::note_image(std::string_view subject, const KnownImage& image) {
    store_->remember("image", subject, image);
}

void BakeNotes::save() {
    const std::scoped_lock lock(store_->mutex);
    store_->cache.save();
}

}  // namespace laige
