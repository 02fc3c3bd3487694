add_executable(tickmark window/main.cpp)
target_link_libraries(tickmark PRIVATE tickmark_ui)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(tickmark-cli ${commands})
target_precompile_headers(tickmark-cli PRIVATE ${TICKMARK_COMMON_HEADERS})
target_link_libraries(tickmark-cli PRIVATE tickmark_ui)
