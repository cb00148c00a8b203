"""Raises a cell of the smallest game's scene through the C API, and picks the same pixel before and after.

usage: raise_a_cell.py LIBRARY PACK     such as: raise_a_cell.py lib/liblaige.so minimal.bin
"""

import ctypes
import sys
from ctypes import Structure, byref, c_char_p, c_double, c_float, c_int32, c_uint8, c_uint32, c_uint64, c_void_p


class Version(Structure):
    _fields_ = [("major", c_int32), ("minor", c_int32), ("patch", c_int32)]


class IVec2(Structure):
    _fields_ = [("x", c_int32), ("y", c_int32)]


class DVec2(Structure):
    _fields_ = [("x", c_double), ("y", c_double)]


class SceneId(Structure):
    _fields_ = [("number", c_uint32), ("scene", c_uint32)]


class CellEdit(Structure):
    _fields_ = [("tile", SceneId), ("height", c_int32), ("tint", c_uint8 * 4), ("slope", c_uint8 * 4),
                ("has_tile", c_uint8), ("has_height", c_uint8), ("has_tint", c_uint8), ("has_slope", c_uint8)]


class Cut(Structure):
    _fields_ = [("height", c_float), ("opacity", c_float), ("area", IVec2 * 2), ("has_area", c_uint8)]


class Camera(Structure):
    _fields_ = [("center", DVec2), ("zoom", c_double), ("viewport", IVec2),
                ("unrounded_center", DVec2), ("parallax_center", DVec2), ("turn", c_int32), ("cut", Cut),
                ("has_cut", c_uint8), ("has_unrounded_center", c_uint8), ("has_parallax_center", c_uint8)]


class Hit(Structure):
    _fields_ = [("point", c_double * 3), ("id", c_uint64), ("object", c_uint32 * 3), ("tilemap", SceneId),
                ("cell", IVec2), ("height", c_int32), ("key", c_uint32), ("kind", c_uint8), ("face", c_uint8)]


if len(sys.argv) != 3:
    sys.exit(__doc__)
laige = ctypes.CDLL(sys.argv[1])
laige.laige_library_version.restype = Version
laige.laige_error_message.restype = c_char_p
laige.laige_camera_default.restype = Camera
version = laige.laige_library_version()
if (version.major, version.minor) != (0, 2):
    sys.exit("these structs are those of laige 0.2")


def call(name: str, *arguments: object) -> None:
    if laige[f"laige_{name}"](*arguments) != 0:
        sys.exit(laige.laige_error_message().decode(errors="replace"))


def pick(world: c_void_p, pixel: DVec2) -> str:
    camera = laige.laige_camera_default()
    camera.center, camera.viewport = DVec2(3.5, 3.5), IVec2(640, 400)
    call("frame_begin", world, byref(camera), c_double(1))
    call("frame_build", world, None)
    hit, found = Hit(), c_uint8()
    call("frame_pick", world, pixel, None, byref(hit), byref(found))
    face = ("top", "left wall", "right wall")[hit.face]
    return f"the {face} of cell {hit.cell.x}, {hit.cell.y} at height {hit.height}" if found else "nothing"


pack, world, ground, planks = c_void_p(), c_void_p(), SceneId(), SceneId()
call("pack_open", sys.argv[2].encode(errors="surrogateescape"), byref(pack))
call("world_create", pack, None, byref(world))
call("world_find_tilemap", world, b"ground", byref(ground))
call("world_find_tile", world, b"p", byref(planks))

middle = DVec2(316.5, 200.5)
print("before:", pick(world, middle))
call("world_edit", world, ground, IVec2(4, 4), byref(CellEdit(tile=planks, has_tile=1, height=4, has_height=1)))
print("after:", pick(world, middle))

call("world_destroy", world)
call("pack_destroy", pack)
