#pragma once

#include "core/indicators/Working.h"
#include "ui/widgets/Widgets.h"

class QTextBrowser;

namespace tickmark {

/// Shows how a number came about. Each input opens in its turn, down to the cell in the file.
class WorkingPanel : public Card
{
public:
    /// `record` is called when the user asks for a finding on what is shown.
    explicit WorkingPanel(std::function<void(const Working&)> record);

    /// One without a name leaves a hint in the panel.
    void setWorking(Working working);

protected:
    void changeEvent(QEvent* event) override;

private:
    void follow(const QUrl& link);
    void display();

    Working m_root;
    std::vector<const Working*> m_path; ///< From the root to the one shown.
    QTextBrowser* m_text;
    QPushButton* m_back;
    QPushButton* m_record;
};

} // namespace tickmark
