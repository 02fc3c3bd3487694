#pragma once

#include "core/report/Schedules.h"
#include "ui/Page.h"

class QVBoxLayout;

namespace tickmark {

class ScheduleView;

/// What a tab may ask of the Company page around it.
class ReviewHost
{
public:
    virtual ~ReviewHost() = default;

    virtual Shell& windowShell() = 0;
    /// Fills the panel at the side.
    virtual void showWorking(Working working) = 0;
    /// Opens the what-if on the entry that would explain an analytic or a score.
    virtual void explain(const QString& topic) = 0;
};

/// One tab of the Company page. It does no work while hidden.
class ReviewTab : public QWidget
{
public:
    explicit ReviewTab(ReviewHost& host) : m_host(host) {}

    void setReview(ReviewPtr review);
    /// Brings an indicator, a score or an analytic into view; false if this tab does not show it.
    virtual bool showTopic(const QString& /*topic*/) { return false; }

protected:
    /// The company, the year, the figures or the planning have changed, and the tab is in view.
    virtual void refresh() = 0;

    [[nodiscard]] ReviewHost& host() const { return m_host; }
    [[nodiscard]] Shell& shell() const { return m_host.windowShell(); }
    /// Never null once refresh() has been called.
    [[nodiscard]] const ReviewPtr& review() const { return m_review; }

    /// A column with the margins of a tab.
    QVBoxLayout* makeLayout();
    /// A table whose current cell shows its working at the side. `chosen` is given the topic of its row.
    ScheduleView* makeSchedule(const QString& objectName, const QString& accessibleName,
                               std::function<void(const QString&)> chosen = {});

    void showEvent(QShowEvent* event) override;

private:
    void showAfresh();

    ReviewHost& m_host;
    ReviewPtr m_review;
};

ReviewTab* makeOverviewTab(ReviewHost& host);
ReviewTab* makeAmountsTab(ReviewHost& host);
ReviewTab* makeMonthsTab(ReviewHost& host);
ReviewTab* makeRatiosTab(ReviewHost& host);
ReviewTab* makeDupontTab(ReviewHost& host);
ReviewTab* makeScoresTab(ReviewHost& host);
ReviewTab* makeOpinionTab(ReviewHost& host);
ReviewTab* makeExpectationsTab(ReviewHost& host);
ReviewTab* makePeersTab(ReviewHost& host);
ReviewTab* makeTextTab(ReviewHost& host);
ReviewTab* makeWhatIfTab(ReviewHost& host);
ReviewTab* makeFindingsTab(ReviewHost& host);

} // namespace tickmark
