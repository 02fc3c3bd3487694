#include "core/report/MonthViews.h"
#include "ui/company/ReviewTab.h"
#include "ui/widgets/BlockView.h"
#include "ui/widgets/Widgets.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace tickmark {
namespace {

class MonthsTab : public ReviewTab
{
public:
    explicit MonthsTab(ReviewHost& host) : ReviewTab(host), m_blocks(new BlockView)
    {
        m_blocks->setObjectName("months");
        makeLayout()->addWidget(new Card({}, scrolling(m_blocks)));
    }

private:
    void refresh() override { m_blocks->setBlocks(monthBlocks(*review())); }

    BlockView* m_blocks;
};

} // namespace

ReviewTab* makeMonthsTab(ReviewHost& host)
{
    return new MonthsTab(host);
}

} // namespace tickmark
