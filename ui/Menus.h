#pragma once

namespace tickmark {

class MainWindow;

/// The menu bar and its shortcuts.
void addMenus(MainWindow& window);

} // namespace tickmark
