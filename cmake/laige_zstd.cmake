# laige::zstd is the zstd that was found: the static one where there is one, so that players need none installed.
foreach(_laige_zstd zstd::libzstd_static zstd::libzstd_shared)
  if(TARGET ${_laige_zstd} AND NOT TARGET laige::zstd)
    add_library(laige::zstd INTERFACE IMPORTED)
    target_link_libraries(laige::zstd INTERFACE ${_laige_zstd})
  endif()
endforeach()
