include(GNUInstallDirs)
install(TARGETS ${c_libraries} EXPORT laige INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)

# Paths count from the file's own folder, so an install may be moved.
set(pc_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE pc_includedir)
list(TRANSFORM cxx_libraries PREPEND -l REGEX "^[^/-]" OUTPUT_VARIABLE pc_cxx_libraries)
list(JOIN pc_cxx_libraries " " pc_cxx_libraries)
configure_file(laige.pc.in laige.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/laige.pc DESTINATION ${pc_dir})
