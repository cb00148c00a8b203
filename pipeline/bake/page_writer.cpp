#include "bake/page_writer.hpp"

#include <deque>
#include <utility>

#include "bake/cache/earlier_pictures.hpp"
#include "parallel.hpp"

namespace laige {
namespace {

/// Pages are taken until they have this many texels to compress for each core.
constexpr std::size_t batch_texels_per_core = std::size_t{1} << 20;

class PageWriter {
public:
    PageWriter(std::span<const PagePlan> pages, PixelStore pixels, BakeCache& cache)
        : pages_(pages), pixels_(std::move(pixels)), cache_(cache), bands_(pages.size()) {
        for (std::size_t page = 0; page < pages.size(); ++page) {
            for (const PlacedPicture& placed : pages[page].pictures) last_pages_[placed.picture.digest] = page;
            for (PagePlan& plan : bands_of(pages[page])) {
                const Digest key = plan.digest();
                const Digest coverage_key = Hasher("coverage").add(key).digest();
                bands_[page].push_back(
                    {std::move(plan), key, coverage_key, cache.blob_size(key) && cache.blob_size(coverage_key)});
            }
        }
    }

    void write(PackWriter& writer, TaskCounter& counter) {
        restore();
        const std::size_t batch_texels = batch_texels_per_core * core_count();
        for (std::size_t first = 0, end = 0; first < pages_.size(); first = end) {
            std::vector<Band*> batch;
            for (std::size_t texels = 0; end < pages_.size() && texels < batch_texels; ++end)
                texels += add_new_bands(end, batch);
            encode(batch);
            for (std::size_t page = first; page < end; ++page) {
                counter.begin(pages_[page].pictures.size());
                release_pictures(page);
                writer.add(join_bands(page));
            }
        }
        remember_places(places_, cache_);
    }

private:
    struct Band {
        PagePlan plan;
        Digest key;
        Digest coverage_key;
        bool cached;
        EncodedPage encoded{};
    };

    /// Gives their texels.
    std::size_t add_new_bands(std::size_t page, std::vector<Band*>& list) {
        std::size_t texels = 0;
        for (Band& band : bands_[page]) {
            if (band.cached) continue;
            list.push_back(&band);
            texels += static_cast<std::size_t>(band.plan.size.x) * band.plan.size.y;
        }
        return texels;
    }

    void restore() {
        std::vector<const PagePlan*> plans;
        for (const std::vector<Band>& bands : bands_) {
            for (const Band& band : bands) {
                if (!band.cached) plans.push_back(&band.plan);
            }
        }
        restore_pictures(plans, pixels_, cache_);
    }

    void encode(const std::vector<Band*>& batch) {
        while (encoders_.size() < std::min(core_count(), batch.size())) encoders_.emplace_back();
        for_each_in_parallel(batch.size(), [&](std::size_t index, std::size_t worker) {
            batch[index]->encoded = encoders_[worker].encode(batch[index]->plan, pixels_);
        });
    }

    /// Those that no later page has.
    void release_pictures(std::size_t page) {
        for (const Band& band : bands_[page]) {
            for (const auto& [picture, at] : band.plan.pictures) {
                if (last_pages_[picture.digest] != page) continue;
                places_.push_back({picture.digest, band.key, band.plan.size, at});
                pixels_.erase(picture.digest);
            }
        }
    }

    EncodedPage join_bands(std::size_t page) {
        std::size_t size = 0;
        for (const Band& band : bands_[page]) size += cache_.blob_size(band.key).value_or(band.encoded.pixels.size());
        EncodedPage whole;
        whole.pixels.reserve(size);
        for (const Band& band : std::exchange(bands_[page], {})) {
            if (band.cached) {
                cache_.read_blob(band.key, whole.pixels);
                cache_.read_blob(band.coverage_key, whole.coverage);
            } else {
                cache_.write_blob(band.key, band.encoded.pixels);
                cache_.write_blob(band.coverage_key, band.encoded.coverage);
                whole.append(band.encoded);
            }
        }
        return whole;
    }

    std::span<const PagePlan> pages_;
    PixelStore pixels_;
    BakeCache& cache_;
    std::vector<std::vector<Band>> bands_;
    DigestMap<std::size_t> last_pages_;
    std::deque<BandEncoder> encoders_;
    std::vector<PictureInBand> places_;
};

}  // namespace

void write_pages(std::span<const PagePlan> pages, PixelStore pixels, BakeCache& cache, PackWriter& writer,
                 TaskCounter& counter) {
    PageWriter(pages, std::move(pixels), cache).write(writer, counter);
}

}  // namespace laige
