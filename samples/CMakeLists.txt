add_custom_command(
  OUTPUT island.bin
  COMMAND laige bake ${CMAKE_CURRENT_SOURCE_DIR}/island/island.yaml -o island.bin --depfile island.d
  DEPENDS laige
  DEPFILE island.d
  COMMENT "Baking the island"
  VERBATIM)
add_custom_target(laige_samples ALL DEPENDS island.bin)
