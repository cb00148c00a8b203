target_sources(laige_pipeline PRIVATE
  digest.cpp
  file_search.cpp
  file_start.cpp
  image.cpp
  image_apng.cpp
  image_checks.cpp
  image_format.cpp
  image_gif.cpp
  image_stb.cpp
  image_webp.cpp
  normal_form.cpp
  read_file.cpp
  replace_file.cpp
  temporary_file.cpp)
laige_platform_sources(laige_pipeline
  WINDOWS destination_windows.cpp temporary_file_windows.cpp
  OTHERS destination_posix.cpp temporary_file_posix.cpp)
