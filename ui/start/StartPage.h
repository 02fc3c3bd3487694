#pragma once

#include "core/simulation/Market.h"
#include "ui/Page.h"

class QPushButton;
class QVBoxLayout;

namespace tickmark {

/// Samples, lessons, import and recent projects.
class StartPage : public Page
{
    Q_OBJECT

public:
    explicit StartPage(Shell& shell);

protected:
    void refresh() override;

private:
    QPushButton* m_open;
    QVBoxLayout* m_recent;
};

/// Opens the user's copy of a sample, which is made the first time. `opened` follows.
void openSample(Shell& shell, const QString& id, const QString& name, const MarketSettings& market,
                std::function<void()> opened);

} // namespace tickmark
