#include "viewer/reloader.hpp"

#include <chrono>

#include <fmt/format.h>

#include "failure.hpp"
#include "viewer/window.hpp"

namespace laige::cli {
namespace {

/// A failure leaves the renderer as it was.
Result<> show(const Pack& pack, std::unique_ptr<Renderer>& renderer) {
    if (renderer) return renderer->reload(pack);
    auto created = Renderer::create(pack, Window::loader());
    if (!created) return fail(created.error());
    renderer = std::make_unique<Renderer>(std::move(*created));
    return {};
}

}  // namespace

Reloader::Reloader(const ViewFlags& flags) : flags_(flags) {
    try {
        ready_ = load(0);
    } catch (const SourceErrors& errors) {
        if (std::error_code unreadable; !std::filesystem::is_regular_file(flags.input, unreadable)) throw;
        report(errors);
    }
}

std::unique_ptr<Stage> Reloader::load(std::uint32_t tick) {
    watch_.begin_reading();
    watch_.add({&flags_.input, 1});
    ViewFlags flags = flags_;
    flags.tick = tick;
    return std::make_unique<Stage>(flags, StageOptions{.for_editing = true, .watch = &watch_});
}

void Reloader::report(const std::exception& error) {
    errors_ = report_of(error);
    fmt::print(stderr, "{}", errors_);
}

std::unique_ptr<Stage> Reloader::poll(std::int64_t tick, std::unique_ptr<Renderer>& renderer) {
    if (!ready_ && !loading_.valid() && watch_.poll())
        loading_ = std::async(std::launch::async, &Reloader::load, this, static_cast<std::uint32_t>(tick));
    try {
        if (loading_.valid() && loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            ready_ = loading_.get();
        if (!ready_) return nullptr;
        std::unique_ptr<Stage> stage = std::move(ready_);
        if (const auto shown = show(stage->pack(), renderer); !shown) stage->explain(shown.error(), Window::loader());
        errors_.clear();
        return stage;
    } catch (const std::exception& error) {
        report(error);
        return nullptr;
    }
}

}  // namespace laige::cli
