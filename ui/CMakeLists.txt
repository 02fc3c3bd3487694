find_package(QCustomPlotQt6 REQUIRED)

add_library(tickmark_ui STATIC)
tickmark_add_folder(tickmark_ui)
target_precompile_headers(tickmark_ui PRIVATE ${TICKMARK_COMMON_HEADERS}
    <QBoxLayout> <QComboBox> <QFutureWatcher> <QHeaderView> <QLabel> <QPainter> <QPushButton> <QTableView>
    <QtConcurrentRun>)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*")
qt_add_resources(tickmark_ui manual BASE "${PROJECT_SOURCE_DIR}/docs" PREFIX /manual FILES ${manual})
target_link_libraries(tickmark_ui
    PUBLIC tickmark_core Qt6::Widgets
    PRIVATE Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
