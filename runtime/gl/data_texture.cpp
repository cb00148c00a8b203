#include "gl/data_texture.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace laige {
namespace {

constexpr std::size_t row_texels = std::size_t{1} << DataTexture::width_shift;

}  // namespace

DataTexture::DataTexture(GlObjects& objects) : gl_(&objects.gl()), texture_(objects.texture()) {}

void DataTexture::bind(Unit unit) const {
    gl_->ActiveTexture(GL_TEXTURE0 + index_of(unit));
    gl_->BindTexture(GL_TEXTURE_2D, texture_);
    gl_->BindSampler(index_of(unit), 0);
}

Result<bool> DataTexture::reserve(std::size_t bytes) {
    const std::size_t rows = bytes / texel_size / row_texels + 1;
    const auto most_rows = static_cast<std::size_t>(gl_->largest_texture);
    if (rows <= rows_) return false;
    if (rows > most_rows)
        return fail(ErrorCode::unsupported, "this GPU's textures are too small for so many quads or frames");
    rows_ = std::min(std::bit_ceil(rows), most_rows);
    gl_->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, row_texels, static_cast<GLsizei>(rows_), 0, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl_->TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    return true;
}

void DataTexture::write(std::size_t offset, std::span<const std::byte> bytes) const {
    // The end of one row, whole rows, and the start of another.
    for (std::size_t first = offset / texel_size; !bytes.empty();) {
        const std::size_t left = bytes.size() / texel_size;
        const std::size_t width = std::min(left, row_texels - first % row_texels);
        const std::size_t rows = width == row_texels ? left / row_texels : 1;
        gl_->TexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(first % row_texels),
                           static_cast<GLint>(first / row_texels), static_cast<GLsizei>(width),
                           static_cast<GLsizei>(rows), GL_RGBA_INTEGER, GL_UNSIGNED_INT, bytes.data());
        first += width * rows;
        bytes = bytes.subspan(width * rows * texel_size);
    }
}

Result<std::size_t> DataTexture::replace(Unit unit, std::span<const std::span<const std::byte>> parts) {
    bind(unit);
    std::size_t size = 0;
    for (const auto part : parts) size += part.size();
    return reserve(size).map([&](bool /*grew*/) {
        for (std::size_t offset = 0; const auto part : parts) write(std::exchange(offset, offset + part.size()), part);
        return size;
    });
}

}  // namespace laige
