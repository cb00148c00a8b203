#pragma once

#include <span>

#include "laige/scene.hpp"
#include "yaml/value.hpp"

namespace laige {

/// Applies an `unlit`: true or false, a mask's path, `{file, layers}`, or a list of those with one for each image.
void read_unlit(const yaml::Value& value, std::span<ImageSource> images, Scene& scene);

/// Makes a wall or a turn as unlit as the `face` that it belongs to. False if that has a mask which does not fit it.
bool inherit_unlit(std::span<const ImageSource> face, std::span<ImageSource> images);

}  // namespace laige
