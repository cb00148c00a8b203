#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "laige/laige.h"
#include "laige/laige.hpp"

// Each C constant beside its C++ enumerator. They have the same numbers, so a value crosses by a cast.
namespace laige::capi {

/// 0 unless both sides count from 0 in this order.
template <class Enum>
consteval int count_pairs(std::initializer_list<std::pair<int, Enum>> pairs) {
    int count = 0;
    for (const auto& [c, cpp] : pairs) {
        if (c != count || static_cast<int>(cpp) != count) return 0;
        ++count;
    }
    return count;
}

template <class Enum>
inline constexpr int enumerator_count = 0;

#define LAIGE_ENUM(Enum, ...)                                                       \
    template <>                                                                     \
    inline constexpr int enumerator_count<Enum> = count_pairs<Enum>({__VA_ARGS__}); \
    static_assert(enumerator_count<Enum> > 0)

template <class Enum>
constexpr bool is_enumerator(std::uint8_t value) {
    static_assert(enumerator_count<Enum> > 0);
    return value < enumerator_count<Enum>;
}

LAIGE_ENUM(Align, {LAIGE_ALIGN_LEFT, Align::left}, {LAIGE_ALIGN_CENTER, Align::center},
           {LAIGE_ALIGN_RIGHT, Align::right});
LAIGE_ENUM(Axis, {LAIGE_AXIS_PLUS_X, Axis::plus_x}, {LAIGE_AXIS_MINUS_X, Axis::minus_x},
           {LAIGE_AXIS_PLUS_Y, Axis::plus_y}, {LAIGE_AXIS_MINUS_Y, Axis::minus_y}, {LAIGE_AXIS_PLUS_Z, Axis::plus_z},
           {LAIGE_AXIS_MINUS_Z, Axis::minus_z});
LAIGE_ENUM(Blend, {LAIGE_BLEND_ALPHA, Blend::alpha}, {LAIGE_BLEND_ADDITIVE, Blend::additive},
           {LAIGE_BLEND_SCREEN, Blend::screen}, {LAIGE_BLEND_MULTIPLY, Blend::multiply});
LAIGE_ENUM(DepthRule, {LAIGE_DEPTH_RULE_SOLID, DepthRule::solid}, {LAIGE_DEPTH_RULE_SCREEN_ROW, DepthRule::screen_row});
LAIGE_ENUM(Face, {LAIGE_FACE_TOP, Face::top}, {LAIGE_FACE_LEFT, Face::left}, {LAIGE_FACE_RIGHT, Face::right});
LAIGE_ENUM(Facing, {LAIGE_FACING_CAMERA, Facing::camera}, {LAIGE_FACING_GROUND, Facing::ground});
LAIGE_ENUM(Filter, {LAIGE_FILTER_NEAREST, Filter::nearest}, {LAIGE_FILTER_LINEAR, Filter::linear});
LAIGE_ENUM(HitKind, {LAIGE_HIT_TILE, HitKind::tile}, {LAIGE_HIT_OBJECT, HitKind::object},
           {LAIGE_HIT_SPRITE, HitKind::sprite});
LAIGE_ENUM(Move, {LAIGE_MOVE_GLIDE, Move::glide}, {LAIGE_MOVE_JUMP, Move::jump});
LAIGE_ENUM(NameKind, {LAIGE_NAME_SCENE, NameKind::scene}, {LAIGE_NAME_TILE, NameKind::tile},
           {LAIGE_NAME_TILEMAP, NameKind::tilemap}, {LAIGE_NAME_SPRITE, NameKind::sprite},
           {LAIGE_NAME_CLIP, NameKind::clip}, {LAIGE_NAME_MATERIAL, NameKind::material},
           {LAIGE_NAME_PREFAB, NameKind::prefab}, {LAIGE_NAME_OBJECT, NameKind::object});
LAIGE_ENUM(Outline, {LAIGE_OUTLINE_POINT, Outline::point}, {LAIGE_OUTLINE_RECTANGLE, Outline::rectangle},
           {LAIGE_OUTLINE_ELLIPSE, Outline::ellipse}, {LAIGE_OUTLINE_POLYGON, Outline::polygon},
           {LAIGE_OUTLINE_POLYLINE, Outline::polyline});
LAIGE_ENUM(ParticleMath, {LAIGE_PARTICLE_MATH_REAL, ParticleMath::real},
           {LAIGE_PARTICLE_MATH_FIXED, ParticleMath::fixed});
LAIGE_ENUM(Pass, {LAIGE_PASS_COLOUR, Pass::colour}, {LAIGE_PASS_SOLID, Pass::solid}, {LAIGE_PASS_HEIGHT, Pass::height},
           {LAIGE_PASS_CARD_HEIGHT, Pass::card_height}, {LAIGE_PASS_TESTED_COLOUR, Pass::tested_colour},
           {LAIGE_PASS_VEIL, Pass::veil}, {LAIGE_PASS_FADED_HEIGHT, Pass::faded_height},
           {LAIGE_PASS_SILHOUETTE, Pass::silhouette}, {LAIGE_PASS_ORDER, Pass::order},
           {LAIGE_PASS_COVERED, Pass::covered});
LAIGE_ENUM(PropertyKind, {LAIGE_VALUE_NULL, PropertyKind::null}, {LAIGE_VALUE_BOOLEAN, PropertyKind::boolean},
           {LAIGE_VALUE_INTEGER, PropertyKind::integer}, {LAIGE_VALUE_REAL, PropertyKind::real},
           {LAIGE_VALUE_TEXT, PropertyKind::text});
LAIGE_ENUM(Shape, {LAIGE_SHAPE_CARD, Shape::card}, {LAIGE_SHAPE_FLAT, Shape::flat}, {LAIGE_SHAPE_DECAL, Shape::decal},
           {LAIGE_SHAPE_BLOCK, Shape::block}, {LAIGE_SHAPE_BUILDING, Shape::building}, {LAIGE_SHAPE_TOP, Shape::top},
           {LAIGE_SHAPE_LEFT_WALL, Shape::left_wall}, {LAIGE_SHAPE_RIGHT_WALL, Shape::right_wall});
LAIGE_ENUM(TilemapKind, {LAIGE_TILEMAP_GROUND, TilemapKind::ground}, {LAIGE_TILEMAP_OVERLAY, TilemapKind::overlay},
           {LAIGE_TILEMAP_UPRIGHT, TilemapKind::upright}, {LAIGE_TILEMAP_WATER, TilemapKind::water});
LAIGE_ENUM(VerticalAlign, {LAIGE_VERTICAL_ALIGN_TOP, VerticalAlign::top},
           {LAIGE_VERTICAL_ALIGN_MIDDLE, VerticalAlign::middle},
           {LAIGE_VERTICAL_ALIGN_BASELINE, VerticalAlign::baseline},
           {LAIGE_VERTICAL_ALIGN_BOTTOM, VerticalAlign::bottom});
LAIGE_ENUM(Warning::Kind, {LAIGE_WARNING_DROPPED_SPRITES, Warning::Kind::dropped_sprites},
           {LAIGE_WARNING_INVALID_SPRITES, Warning::Kind::invalid_sprites},
           {LAIGE_WARNING_KEY_OVERRIDES, Warning::Kind::key_overrides},
           {LAIGE_WARNING_DROPPED_LAMPS, Warning::Kind::dropped_lamps});

// A status is one more than its error's code.
LAIGE_ENUM(ErrorCode, {LAIGE_ERROR_INVALID - 1, ErrorCode::invalid}, {LAIGE_ERROR_NOT_FOUND - 1, ErrorCode::not_found},
           {LAIGE_ERROR_BUDGET - 1, ErrorCode::budget}, {LAIGE_ERROR_IO - 1, ErrorCode::io},
           {LAIGE_ERROR_DAMAGED - 1, ErrorCode::damaged}, {LAIGE_ERROR_UNSUPPORTED - 1, ErrorCode::unsupported});

}  // namespace laige::capi
