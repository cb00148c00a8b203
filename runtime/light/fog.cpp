#include "light/fog.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace laige {
namespace {

/// The store grows by at least this many cells to a side.
constexpr int growth = 64;

Result<> check_rect(CellRect rect, std::size_t levels, bool one_will_do) {
    const glm::i64vec2 end = glm::i64vec2(rect.corner) + glm::i64vec2(rect.size);
    if (std::min(rect.size.x, rect.size.y) < 0 || std::min(rect.corner.x, rect.corner.y) < min_cell ||
        std::max(end.x, end.y) > max_cell + 1)
        return fail(ErrorCode::invalid, "the rectangle must be inside the world, and its size must not be negative");
    if (levels == rect.area() || (one_will_do && levels == 1)) return {};
    return fail(ErrorCode::invalid, "there must be a level for each of the rectangle's cells");
}

bool fits(CellRect rect) {
    return std::max(rect.size.x, rect.size.y) <= max_fog_side;
}

/// Copies the cells that two rectangles share, each of which is stored row by row.
void copy_shared(CellRect from, const std::uint8_t* source, CellRect to, std::uint8_t* target) {
    const glm::ivec2 first = glm::max(from.corner, to.corner);
    const glm::ivec2 end = glm::min(from.corner + from.size, to.corner + to.size);
    for (int y = first.y; first.x < end.x && y < end.y; ++y) {
        const auto start_in = [&](CellRect rect) {
            return static_cast<std::size_t>(y - rect.corner.y) * rect.size.x + (first.x - rect.corner.x);
        };
        std::copy_n(source + start_in(from), end.x - first.x, target + start_in(to));
    }
}

std::uint8_t highest_of(std::span<const std::uint8_t> levels) {
    std::uint8_t highest = 0;
    for (const std::uint8_t level : levels) highest = std::max(highest, level);
    return highest;
}

}  // namespace

void Fog::fill(std::uint8_t level) {
    written_ = stored_ = {};
    levels_.clear();
    rows_.clear();
    elsewhere_ = level;
}

void Fog::limit(std::uint8_t level) {
    elsewhere_ = std::min(elsewhere_, level);
    ++version_;
    const auto width = static_cast<std::size_t>(stored_.size.x);
    for (std::size_t y = 0; y < rows_.size(); ++y) {
        if (rows_[y].highest <= level) continue;
        rows_[y] = {version_, level};
        for (std::uint8_t& cell : std::span(levels_).subspan(y * width, width)) cell = std::min(cell, level);
    }
}

Result<> Fog::include(CellRect rect) {
    const CellRect before = levels_.empty() ? rect : written_;
    const glm::ivec2 first = glm::min(before.corner, rect.corner);
    const glm::ivec2 end = glm::max(before.corner + before.size, rect.corner + rect.size);
    if (!fits({first, end - first}))
        return fail(ErrorCode::budget, "the cells that have fog of their own must fit a square of 4,096");
    written_ = {first, end - first};
    ++version_;
    const glm::ivec2 stored_end = stored_.corner + stored_.size;
    if (glm::max(first, stored_.corner) == first && glm::min(end, stored_end) == end) return {};

    const glm::ivec2 roomy = first & -growth;
    CellRect wanted{roomy, ((end + growth - 1) & -growth) - roomy};
    if (!fits(wanted)) wanted = written_;
    const std::vector<std::uint8_t> old = levels_;
    levels_.assign(wanted.area(), elsewhere_);
    copy_shared(stored_, old.data(), wanted, levels_.data());
    rows_.assign(wanted.size.y, {version_, fog_seen});
    stored_ = wanted;
    return {};
}

std::uint8_t* Fog::changing(glm::ivec2 cell, std::uint8_t highest) {
    const glm::ivec2 within = cell - stored_.corner;
    Row& row = rows_[within.y];
    row = {version_, std::max(row.highest, highest)};
    return &levels_[static_cast<std::size_t>(within.y) * stored_.size.x + within.x];
}

Result<> Fog::write(CellRect rect, std::span<const std::uint8_t> levels) {
    if (auto checked = check_rect(rect, levels.size(), true); !checked || rect.area() == 0) return checked;
    if (auto included = include(rect); !included) return included;
    const auto width = static_cast<std::size_t>(rect.size.x);
    for (int y = 0; y < rect.size.y; ++y) {
        const auto row = levels.size() == 1 ? levels : levels.subspan(y * width, width);
        std::uint8_t* target = changing(rect.corner + glm::ivec2(0, y), highest_of(row));
        row.size() == 1 ? std::fill_n(target, width, row[0]) : std::copy_n(row.data(), width, target);
    }
    return {};
}

Result<> Fog::set(std::span<const glm::ivec2> cells, std::uint8_t level) {
    if (cells.empty()) return {};
    Between<glm::ivec2> box{cells[0], cells[0]};
    for (const glm::ivec2 cell : cells) box = {glm::min(box.low, cell), glm::max(box.high, cell)};
    if (std::min(box.low.x, box.low.y) < min_cell || std::max(box.high.x, box.high.y) > max_cell)
        return fail(ErrorCode::invalid, "the cells must be inside the world");
    return include({box.low, box.high - box.low + 1}).map([&] {
        for (const glm::ivec2 cell : cells) *changing(cell, level) = level;
    });
}

Result<> Fog::read(CellRect rect, std::span<std::uint8_t> levels) const {
    return check_rect(rect, levels.size(), false).map([&] {
        std::ranges::fill(levels, elsewhere_);
        copy_shared(stored_, levels_.data(), rect, levels.data());
    });
}

}  // namespace laige
