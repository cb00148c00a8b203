target_sources(laige_pipeline PRIVATE
  file_start.cpp
  image.cpp
  image_apng.cpp
  image_checks.cpp
  image_format.cpp
  image_gif.cpp
  image_stb.cpp
  image_webp.cpp
  read_file.cpp
  replace_file_posix.cpp
  temporary_file_posix.cpp)
