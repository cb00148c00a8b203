target_sources(laige_pipeline PRIVATE
  art_baker.cpp
  atlas.cpp
  bake.cpp
  cutting.cpp
  join_baker.cpp
  page_layout.cpp
  picture.cpp
  picture_loader.cpp
  scene_baker.cpp
  tile_forms.cpp
  tile_shape.cpp
  tilemap_baker.cpp)
