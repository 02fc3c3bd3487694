find_package(QCustomPlotQt6 REQUIRED)

add_library(tickmark_ui STATIC)
tickmark_add_folder(tickmark_ui)
target_precompile_headers(tickmark_ui PRIVATE ${TICKMARK_COMMON_HEADERS}
    <QBoxLayout> <QComboBox> <QFutureWatcher> <QHeaderView> <QLabel> <QPainter> <QPushButton> <QTableView>
    <QtConcurrentRun>)
target_link_libraries(tickmark_ui
    PUBLIC tickmark_core Qt6::Widgets
    PRIVATE Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
