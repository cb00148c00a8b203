# Everything is found relative to the package's own files, so an install may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/laige)
set(data_dir ${CMAKE_INSTALL_DATADIR}/laige)

set(parts core formats)
if(LAIGE_BUILD_RENDERER)
  list(APPEND parts runtime)
endif()
foreach(part IN LISTS parts)
  set_target_properties(laige_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS laige_${part} EXPORT laige INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY formats/include/ runtime/include/ TYPE INCLUDE)
if(LAIGE_BUILD_TOOLS)
  install(TARGETS laige EXPORT laige)
endif()

install(EXPORT laige NAMESPACE laige:: FILE laige-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(laige-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/laige-config.cmake cmake/laige_add_pack.cmake cmake/laige_zstd.cmake
  ${PROJECT_BINARY_DIR}/laige-config-version.cmake DESTINATION ${package_dir})
install(DIRECTORY cmake/pack DESTINATION ${package_dir})

# Laid out as in the repository, so that the manual's links hold.
install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${data_dir})
install(DIRECTORY docs samples DESTINATION ${data_dir}
  PATTERN generator EXCLUDE PATTERN *.edits*.yaml EXCLUDE REGEX "/samples/CMakeLists.txt$" EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The notices of what is compiled in. Each argument is NAME=VCPKG_PORT=DEBIAN_PACKAGE, since only those two and
# scripts/libraries keep a library's notice where it can be found.
function(laige_install_licences part)
  foreach(names IN LISTS ARGN)
    string(REGEX MATCH "(.*)=(.*)=(.*)" names ${names})
    set(name ${CMAKE_MATCH_1})
    unset(notice)
    find_file(notice NAMES share/licences/${name}.txt share/${CMAKE_MATCH_2}/copyright share/doc/${CMAKE_MATCH_3}/copyright
      PATHS ${CMAKE_FIND_ROOT_PATH} ${CMAKE_PREFIX_PATH} /usr NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    if(notice)
      file(REAL_PATH ${notice} notice)
      install(FILES ${notice} DESTINATION ${data_dir}/licences/${part} RENAME ${name}.txt)
    else()
      install(CODE "message(WARNING \"The licence of ${name} was not found. Add it to ${data_dir}/licences/${part}.\")")
    endif()
  endforeach()
endfunction()

install(FILES LICENSE DESTINATION ${data_dir}/licences/runtime RENAME laige.txt)
laige_install_licences(runtime glm=glm=libglm-dev xxhash=xxhash=libxxhash-dev zstd=zstd=libzstd-dev)
if(LAIGE_BUILD_RENDERER)
  laige_install_licences(runtime glad=glad2=python3-glad)
  # Debian's notices refer to this text.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${data_dir}/licences/runtime RENAME apache-2.0.txt OPTIONAL)
endif()
if(LAIGE_BUILD_TOOLS)
  laige_install_licences(program cli11=cli11=libcli11-dev imgui=imgui=libimgui-dev json=nlohmann-json=nlohmann-json3-dev
    stb=stb=libstb-dev)
endif()
