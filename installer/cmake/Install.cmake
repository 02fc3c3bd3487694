# The component "programs" is what the packages hold. The component "core" is the library for other programs.
include(CMakePackageConfigHelpers)

set_target_properties(tickmark tickmark-cli PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/tickmark")
install(TARGETS tickmark tickmark-cli RUNTIME DESTINATION bin COMPONENT programs)
file(MAKE_DIRECTORY "${TICKMARK_PRIVATE_LIB}")
foreach(component programs core)
    install(DIRECTORY "${TICKMARK_PRIVATE_LIB}/" DESTINATION lib/tickmark COMPONENT ${component})
endforeach()
install(FILES installer/desktop/tickmark.desktop DESTINATION share/applications COMPONENT programs)
install(FILES installer/desktop/tickmark.xml DESTINATION share/mime/packages COMPONENT programs)
install(FILES resources/icons/tickmark.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT programs)
install(DIRECTORY docs/ DESTINATION share/doc/tickmark/manual COMPONENT programs)
install(FILES CHANGELOG.md DESTINATION share/doc/tickmark COMPONENT programs)
install(FILES LICENSE DESTINATION share/doc/tickmark RENAME copyright COMPONENT programs)

# One shared library, so that a program that links it need not find what core itself links.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
add_library(tickmark-core SHARED EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
target_link_libraries(tickmark-core
    PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,tickmark_core>"
    PUBLIC Qt6::Core Qt6::Concurrent
    INTERFACE "$<INSTALL_INTERFACE:$<$<BOOL:${TICKMARK_BUNDLES_RUNTIME}>:$<INSTALL_PREFIX>/lib/tickmark/libstdc++.so.6>>")
target_include_directories(tickmark-core INTERFACE "$<INSTALL_INTERFACE:include/tickmark>")
target_compile_features(tickmark-core INTERFACE cxx_std_20)
set_target_properties(tickmark-core PROPERTIES EXPORT_NAME core INSTALL_RPATH "$ORIGIN/tickmark"
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
install(TARGETS tickmark-core EXPORT TickmarkTargets LIBRARY DESTINATION lib COMPONENT core OPTIONAL)
install(DIRECTORY core DESTINATION include/tickmark COMPONENT core FILES_MATCHING PATTERN "*.h")
install(EXPORT TickmarkTargets NAMESPACE Tickmark:: DESTINATION lib/cmake/Tickmark COMPONENT core)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/TickmarkConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(FILES installer/cmake/TickmarkConfig.cmake "${PROJECT_BINARY_DIR}/TickmarkConfigVersion.cmake"
    DESTINATION lib/cmake/Tickmark COMPONENT core)
