target_sources(laige_pipeline PRIVATE
  art_baker.cpp
  art_size.cpp
  atlas.cpp
  atlas_picture.cpp
  bake.cpp
  band.cpp
  box_painter.cpp
  cache/bake_cache.cpp
  cache/bake_notes.cpp
  cache/cache_folder.cpp
  cache/earlier_pictures.cpp
  cache/noted_images.cpp
  cut_queue.cpp
  cutting.cpp
  height_casting.cpp
  height_maps.cpp
  join_baker.cpp
  light_baker.cpp
  masks.cpp
  page_layout.cpp
  page_writer.cpp
  picture.cpp
  picture_loader.cpp
  recipe.cpp
  scene_baker.cpp
  shape_baker.cpp
  shelf_layout.cpp
  tile_forms.cpp
  tile_shape.cpp
  tilemap_baker.cpp
  turn_fitting.cpp)
laige_platform_sources(laige_pipeline WINDOWS cache/user_folder_windows.cpp OTHERS cache/user_folder_posix.cpp)
laige_platform_sources(laige_pipeline
  WINDOWS cache/code_identity_windows.cpp LINUX cache/code_identity_elf.cpp OTHERS cache/code_identity_unknown.cpp)
# The cache tells builds apart by this hash.
target_link_options(laige_pipeline INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--build-id=sha1>)
