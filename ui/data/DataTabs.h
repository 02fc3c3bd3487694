#pragma once

#include "ui/Page.h"

namespace tickmark {

/// The tabs of the Data page that list things. Each is a Page, so it works only while it is in view.
[[nodiscard]] Page* makeTieOutTab(Shell& shell, std::function<void(int row)> showRow);
[[nodiscard]] Page* makeLinesTab(Shell& shell);
[[nodiscard]] Page* makeCompaniesTab(Shell& shell);
[[nodiscard]] Page* makeRevisionsTab(Shell& shell);
[[nodiscard]] Page* makeLabelsTab(Shell& shell);
[[nodiscard]] Page* makeSourcesTab(Shell& shell);
[[nodiscard]] Page* makeLogTab(Shell& shell);

} // namespace tickmark
