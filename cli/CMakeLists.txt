find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(offscreen)

add_library(laige_file_changes STATIC)
laige_platform_sources(laige_file_changes
  WINDOWS file_changes_windows.cpp LINUX file_changes_linux.cpp OTHERS file_changes_unreported.cpp)
laige_compiler_options(laige_file_changes)
target_include_directories(laige_file_changes PUBLIC . PRIVATE ../formats)

add_executable(laige
  bake_command.cpp
  depfile.cpp
  embed_command.cpp
  flags.cpp
  inspect_command.cpp
  light_summary.cpp
  main.cpp
  material_check.cpp
  new_command.cpp
  outputs.cpp
  pick_command.cpp
  progress_meter.cpp
  render_command.cpp
  source_watch.cpp
  sources.cpp
  stage.cpp
  stand_ins.cpp
  starter/starter_art.cpp
  view_command.cpp
  viewer/editor.cpp
  viewer/edits_store.cpp
  viewer/edits_text.cpp
  viewer/error_panel.cpp
  viewer/light_panel.cpp
  viewer/overlays.cpp
  viewer/panels.cpp
  viewer/reloader.cpp
  viewer/viewer.cpp
  viewer/viewer_edits.cpp
  viewer/viewer_input.cpp
  viewer/viewer_tools.cpp
  viewer/window.cpp
  viewing/cameras.cpp
  viewing/light_settings.cpp
  viewing/named_edits.cpp
  viewing/outlines.cpp
  viewing/view_settings.cpp)
laige_platform_sources(laige WINDOWS system_windows.cpp OTHERS system_posix.cpp)
laige_platform_sources(laige LINUX viewer/heap_glibc.cpp OTHERS viewer/heap_other.cpp)
laige_add_manifest(laige)
add_executable(laige::laige ALIAS laige)
laige_compiler_options(laige)
target_include_directories(laige PRIVATE . ../formats)
target_compile_definitions(laige PRIVATE LAIGE_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(laige PRIVATE
  laige::pipeline laige::runtime laige_file_changes laige_offscreen
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json imgui::imgui Threads::Threads glfw ${CMAKE_DL_LIBS})

if(LAIGE_BUILD_BENCH)
  add_subdirectory(bench)
  target_sources(laige PRIVATE bench_command.cpp)
  target_compile_definitions(laige PRIVATE LAIGE_BENCH)
  target_link_libraries(laige PRIVATE laige_bench)
endif()
