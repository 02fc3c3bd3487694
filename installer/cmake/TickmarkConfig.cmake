include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Core Concurrent)
include("${CMAKE_CURRENT_LIST_DIR}/TickmarkTargets.cmake")
