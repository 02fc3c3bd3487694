#pragma once

#include "core/report/Schedules.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/Widgets.h"

namespace tickmark {

/// Shows a Schedule, with flags as chips and trends as sparklines.
class ScheduleView : public TableView
{
public:
    using Chosen = std::function<void(const Schedule::Line& line, int column)>;

    /// `chosen` is called whenever a cell that can be opened becomes the current one.
    ScheduleView(const QString& objectName, const QString& accessibleName, Chosen chosen = {});

    /// Keeps the user's place where it can. Nothing is chosen until chooseCurrent() or the user does.
    void setSchedule(Schedule schedule);
    /// Chooses the current cell again or, where there is none, the first that can be opened.
    void chooseCurrent();
    /// False where no row is about the topic.
    bool chooseTopic(const QString& topic);
    /// Takes the height of its rows from now on, and so never scrolls up and down.
    void showAllRows() { m_showsAllRows = true; }
    [[nodiscard]] const Schedule& schedule() const { return m_schedule; }
    [[nodiscard]] QString currentTopic() const;

protected:
    void refit() override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const QModelIndex& index);
    void placeAt(int row, int column);
    void measureColumns();
    void shareWidth();

    Chosen m_chosen;
    Schedule m_schedule;
    TableModel* m_model;
    std::vector<int> m_widths; ///< What each column needs.
    bool m_isPlacing = false;
    bool m_showsAllRows = false;
};

/// A card with little margin, for a schedule alone.
[[nodiscard]] Card* scheduleCard(ScheduleView* view);

} // namespace tickmark
