#include "light/gl/gpu_fog.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace laige {

Result<std::size_t> GpuFog::update(const Fog& fog, const std::weak_ptr<const void>& world) {
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    const glm::ivec2 size = glm::max(fog.stored().size, 1);
    if (std::max(size.x, size.y) > gl_.largest_texture)
        return fail(ErrorCode::unsupported, "this GPU's textures are too small for so much fog");
    const bool is_resized = std::exchange(size_, size) != size;
    if (is_resized) gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, size.x, size.y, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    if (is_resized || world_.owner_before(world) || world.owner_before(world_)) version_ = 0;
    world_ = world;

    const auto rows = fog.rows();
    const auto is_new = [since = std::exchange(version_, fog.version())](Fog::Row row) { return row.version > since; };
    std::size_t bytes = 0;
    gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (auto first = rows.begin(); (first = std::find_if(first, rows.end(), is_new)) != rows.end();) {
        const auto end = std::find_if_not(first, rows.end(), is_new);
        const auto levels = fog.levels().subspan((first - rows.begin()) * size.x, (end - first) * size.x);
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(first - rows.begin()), size.x,
                          static_cast<GLsizei>(end - first), GL_RED, GL_UNSIGNED_BYTE, levels.data());
        bytes += levels.size();
        first = end;
    }
    return bytes;
}

}  // namespace laige
