find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

target_sources(laige_pipeline PRIVATE
  art.cpp
  collision_shapes.cpp
  context.cpp
  element.cpp
  figure.cpp
  grid.cpp
  ground.cpp
  import.cpp
  json_as_tmx.cpp
  json_syntax.cpp
  kept_art.cpp
  key_pinner.cpp
  layer_plan.cpp
  light_settings.cpp
  map_reader.cpp
  map_section.cpp
  object_importer.cpp
  object_reader.cpp
  project.cpp
  property_reader.cpp
  settings.cpp
  terrain_reader.cpp
  terrain_tiles.cpp
  tile_data.cpp
  tile_layer_importer.cpp
  tile_solids.cpp
  tileset_reader.cpp
  xml_syntax.cpp)
target_link_libraries(laige_pipeline PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
